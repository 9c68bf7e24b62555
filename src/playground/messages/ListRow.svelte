<script lang="ts">
  import type { Outline } from "../../trace/outline";
  import { formatSeconds } from "../parts/format";
  import { captionOf } from "./captions";
  import type { Row } from "./rows";

  const { row, outline }: { row: Row; outline: Outline } = $props();
  const { from, to, title, brief, cost, atMs, tone } = $derived(captionOf(row, outline));
</script>

<div class={[tone, { observed: !from }]}>
  <span class="route">
    {#if from}
      <span style:color="var(--{from})">{from}</span> → <span style:color="var(--{to})">{to}</span>
    {/if}
  </span>
  <span class="title">{title}</span>
  <span class="time">{formatSeconds(atMs)}</span>
  <span class="brief">{brief}</span>
  <span class="cost">{cost}</span>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 88px minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 0 8px;
    padding: 5px 10px 5px 14px;
    border-bottom: 1px solid var(--faint-line);
    font-size: 12px;
  }
  .route {
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }
  .title {
    grid-column: span 2;
    font: 600 12px / 1.5 var(--mono);
    overflow-wrap: anywhere;
  }
  .reply .title {
    font-weight: 400;
  }
  .observed .title {
    color: var(--muted);
    font-weight: 400;
    font-style: italic;
  }
  .trouble .title {
    color: var(--bad);
  }
  .folded .title::before,
  .unfolded .title::before {
    content: "";
    display: inline-block;
    width: 6px;
    height: 8px;
    margin-right: 6px;
    background: var(--accent);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
  }
  .unfolded .title::before {
    rotate: 90deg;
  }
  .time,
  .brief,
  .cost {
    overflow: hidden;
    color: var(--muted);
    font: 11px / 1.5 var(--mono);
    text-overflow: ellipsis;
    white-space: pre;
  }
</style>
