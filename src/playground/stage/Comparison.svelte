<script lang="ts">
  import type { CaptionedStill } from "../../report/saved";
  import Lazy from "../parts/Lazy.svelte";

  const { stills }: { stills: CaptionedStill[] } = $props();
  const loadFrame = () => import("./StillFrame.svelte");
</script>

<div>
  {#each stills as still, index (index)}
    <figure>
      <figcaption>{still.caption}</figcaption>
      <Lazy load={loadFrame} props={{ still, title: still.caption }} />
    </figure>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));
    align-items: start;
    gap: 12px;
  }
  figure {
    margin: 0;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
  }
  figcaption {
    padding: 9px 14px;
    border-bottom: 1px solid var(--line);
    font-size: 13px;
    font-weight: 600;
  }
</style>
