<script lang="ts">
  import { History } from "lucide";
  import { formatSeconds } from "../parts/format";
  import Icon from "../parts/Icon.svelte";
  import type { Playground } from "../state/playground.svelte";

  const { playground }: { playground: Playground } = $props();
  const { timeline } = $derived(playground);
  const { cursor, saved } = $derived(timeline);
  const time = $derived(formatSeconds(cursor.outline.events[cursor.at]?.viewMs ?? 0));
</script>

<div>
  <Icon icon={History} />
  <p><span>{saved ? `The scenario “${cursor.trace.scenario}”` : "The View as it was"} at</span> {time}</p>
  {#if !saved}<button class="button" onclick={() => playground.resume()}>Resume from here</button>{/if}
  {#if playground.connection}<button class="button" onclick={() => timeline.goLive()}>
      Back to live
    </button>{/if}
</div>

<style>
  div {
    position: absolute;
    z-index: 2;
    inset: auto 8px 10px;
    display: flex;
    align-items: center;
    gap: 8px;
    width: fit-content;
    max-width: calc(100% - 16px);
    min-height: 40px;
    margin: auto;
    padding: 5px 6px 5px 12px;
    border: 1px solid var(--accent);
    border-radius: 12px;
    background: var(--chosen);
    box-shadow: 0 6px 20px rgb(0 0 0 / 14%);
  }
  p {
    display: flex;
    gap: 4px;
    min-width: 0;
    margin: 0 6px 0 0;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .button {
    height: 28px;
  }
  @container (width < 520px) {
    span {
      display: none;
    }
  }
</style>
