<script lang="ts">
  import type { CaptionedSnapshot } from "../../report/saved";
  import Lazy from "../parts/Lazy.svelte";

  const { snapshots }: { snapshots: CaptionedSnapshot[] } = $props();
  const loadFrame = () => import("./SnapshotFrame.svelte");
</script>

<div>
  {#each snapshots as snapshot, index (index)}
    <figure>
      <figcaption>{snapshot.caption}</figcaption>
      <Lazy load={loadFrame} props={{ snapshot, title: snapshot.caption }} />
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
