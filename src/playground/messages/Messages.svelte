<script lang="ts">
  import { VList, type VListHandle } from "virtua/svelte";
  import type { TraceEvent } from "../../trace/trace";
  import { brief, full, toRow, type Row } from "./rows";

  const NEAR_END = 80;

  const { events }: { events: TraceEvent[] } = $props();
  let list = $state<VListHandle>();
  let opened = $state.raw<{ event: TraceEvent; text: string }>();
  let following = true;
  let lastOffset = 0;

  /** The list follows new messages until the reader scrolls up. */
  function onscroll(offset: number): void {
    const atEnd = !list || list.getScrollSize() - offset - list.getViewportSize() < NEAR_END;
    following = atEnd || (following && offset >= lastOffset);
    lastOffset = offset;
  }

  async function toggle(row: Row): Promise<void> {
    following = false;
    opened = opened?.event === row.event ? undefined : { event: row.event, text: await full(row, events) };
  }

  $effect(() => {
    if (following && events.length > 0) list?.scrollToIndex(events.length - 1, { align: "end" });
  });
</script>

<VList
  bind:this={list}
  data={events}
  getKey={({ index }) => index}
  {onscroll}
  aria-label="Messages"
  role="region"
>
  {#snippet children(event)}
    {const row = $derived(toRow(event, events))}
    <button
      class={{ trouble: row.trouble, observed: !row.from }}
      aria-expanded={opened?.event === event}
      onclick={() => toggle(row)}
    >
      <span class="route">
        {#if row.from}
          <span style:color="var(--{row.from})">{row.from}</span> →
          <span style:color="var(--{row.to})">{row.to}</span>
        {/if}
      </span>
      <span class="title">{row.title}</span>
      <span class="time">{(row.event.atMs / 1000).toFixed(2)} s</span>
      <span class="brief">{brief(row)}</span>
    </button>
    {#if opened?.event === event}<pre>{opened.text}</pre>{/if}
  {/snippet}
</VList>

<style>
  button {
    display: grid;
    grid-template-columns: 92px minmax(0, 1fr);
    align-items: baseline;
    gap: 0 8px;
    width: 100%;
    padding: 5px 14px;
    border: 0;
    border-bottom: 1px solid color-mix(in srgb, var(--line) 55%, transparent);
    background: none;
    font-size: 12px;
    text-align: left;
    cursor: pointer;
  }
  button:hover,
  [aria-expanded="true"] {
    background: var(--page);
  }
  .route {
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }
  .title {
    font: 600 12px / 1.5 var(--mono);
    overflow-wrap: anywhere;
  }
  .observed .title {
    color: var(--muted);
    font-weight: 400;
    font-style: italic;
  }
  .trouble .title {
    color: var(--bad);
  }
  .time,
  .brief {
    overflow: hidden;
    color: var(--muted);
    font: 11px / 1.5 var(--mono);
    text-overflow: ellipsis;
    white-space: pre;
  }
  pre {
    margin: 0;
    padding: 8px 14px;
    background: var(--page);
    font: 12px / 1.5 var(--mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
