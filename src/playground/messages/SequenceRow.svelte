<script lang="ts" module>
  /** Every message is to or from the host, so the View and the server are placed on either side of it. */
  export const LANES = { model: "Model", server: "Server", host: "Host", view: "View" };
</script>

<script lang="ts">
  import type { Outline } from "../../trace/outline";
  import { captionOf } from "./captions";
  import type { Row } from "./rows";

  const { row, outline }: { row: Row; outline: Outline } = $props();
  const { from, to, title, brief, cost, tone } = $derived(captionOf(row, outline));
  const [start = 0, end = 0] = $derived(
    [from, to].map((lane) => 12.5 + 25 * Object.keys(LANES).indexOf(lane ?? "view")),
  );
  const towardsView = $derived(Math.max(start, end) > 75);
</script>

<div class={["row", tone]} style:--ink="var(--{from ?? 'muted'})">
  <p class={{ right: towardsView, note: !from }} style:padding-left={towardsView ? undefined : "14%"}>
    <span>
      {#if from}<span class="unseen">{from} to {to}:</span>{/if}
      {title}
      <small>{from ? cost : brief}</small>
    </span>
  </p>
  {#if from}
    <div
      class={["arrow", { back: end < start }]}
      style:margin-left="{Math.min(start, end)}%"
      style:width="{Math.abs(end - start)}%"
    ></div>
  {/if}
</div>

<style>
  .row {
    padding: 5px 0 7px;
    background: linear-gradient(
        90deg,
        transparent calc(50% - 0.5px),
        var(--line) 0 calc(50% + 0.5px),
        transparent 0
      )
      0 0 / 25% 100%;
  }
  p {
    margin: 0 0 3px;
    padding: 0 6px;
    font: 500 11px / 16px var(--mono);
    overflow-wrap: anywhere;
  }
  .right {
    padding-right: 14%;
    text-align: right;
  }
  .note {
    margin: 0 0 0 30%;
    padding-right: 6px;
    overflow: hidden;
    color: var(--muted);
    font-style: italic;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .note > span {
    padding: 2px 6px;
    border-radius: 4px;
    background: var(--raised);
  }
  small {
    color: var(--muted);
    font-size: inherit;
    font-weight: 400;
    white-space: nowrap;
  }
  .trouble p {
    color: var(--bad);
  }
  .arrow {
    position: relative;
    border-top: 1.5px solid var(--ink);
  }
  .reply .arrow {
    border-top-style: dashed;
  }
  .folded .arrow,
  .unfolded .arrow {
    box-shadow:
      0 3px 0 -0.5px color-mix(in srgb, var(--ink) 50%, transparent),
      0 6px 0 -0.5px color-mix(in srgb, var(--ink) 25%, transparent);
    height: 2px;
  }
  .arrow::after {
    content: "";
    position: absolute;
    top: -5px;
    right: 0;
    width: 8px;
    height: 9px;
    background: var(--ink);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
  }
  .back {
    scale: -1 1;
  }
</style>
