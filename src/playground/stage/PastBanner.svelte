<script lang="ts">
  import { History } from "lucide";
  import { formatSeconds } from "../parts/format";
  import Icon from "../parts/Icon.svelte";
  import type { Workbench } from "../state/workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const { deck } = $derived(workbench);
  const { trail, visited } = $derived(deck);
  const time = $derived(formatSeconds(trail.outline.events[trail.at]?.viewMs ?? 0));
</script>

<div>
  <Icon icon={History} />
  <p><span>{visited ? `The scenario “${trail.trace.scenario}”` : "The View as it was"} at</span> {time}</p>
  {#if !visited}<button class="button" onclick={() => workbench.resume()}>Resume from here</button>{/if}
  {#if workbench.connection}<button class="button" onclick={() => deck.goLive()}>Back to live</button>{/if}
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
