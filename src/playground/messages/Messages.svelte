<script lang="ts">
  import { List, ArrowRightLeft } from "lucide";
  import { SvelteSet } from "svelte/reactivity";
  import { VList, type VListHandle } from "virtua/svelte";
  import { countUpTo } from "../../trace/outline";
  import IconButton from "../parts/IconButton.svelte";
  import Lazy from "../parts/Lazy.svelte";
  import type { Timeline } from "../state/timeline.svelte";
  import ListRow from "./ListRow.svelte";
  import { CATEGORIES, rowsOf, type Filter, type Row } from "./rows";
  import SequenceRow, { LANES } from "./SequenceRow.svelte";

  const NEAR_END = 80;

  const { timeline }: { timeline: Timeline } = $props();
  const { cursor } = $derived(timeline);
  const id = $props.id();
  const loadDetail = () => import("./Detail.svelte");
  const filter = $state<Filter>({ category: "all", search: "" });
  const opened = $derived(cursor && new SvelteSet<number>());
  const rows = $derived(cursor.length + cursor.completions > 0 ? rowsOf(cursor.outline, filter, opened) : []);
  /** The row of the selected event, or else the last one before it. */
  const current = $derived(cursor.selected === undefined ? undefined : countUpTo(rows, cursor.selected) - 1);
  const event = $derived(cursor.outline.events[cursor.selected ?? -1]);
  let asSequence = $state(false);
  let list = $state<VListHandle>();
  let height = $state(0);
  let following = true;
  let lastOffset = 0;

  /** The list follows new messages until the reader scrolls up. */
  function onscroll(offset: number): void {
    const atEnd = !list || list.getScrollSize() - offset - list.getViewportSize() < NEAR_END;
    following = atEnd || (following && offset >= lastOffset);
    lastOffset = offset;
  }

  function choose(row: Row | undefined): void {
    if (row?.kind !== "run") return row && timeline.select(row.index);
    following = false;
    if (!opened.delete(row.index)) opened.add(row.index);
  }

  function onkeydown(keyEvent: KeyboardEvent): void {
    const at = current ?? rows.length;
    const run = rows.slice(0, at + 1).findLast((row) => row.kind === "run");
    const moveTo = (row?: Row): unknown => row && timeline.select(row.index);
    // An unfolded run and its first event have the same index, so ArrowUp skips one more row.
    const above = rows[at - 1]?.index === rows[at]?.index ? 2 : 1;
    const action = {
      ArrowUp: () => moveTo(rows[at - above]),
      ArrowDown: () => moveTo(rows[at + 1]),
      Home: () => moveTo(rows[0]),
      End: () => moveTo(rows.at(-1)),
      ArrowRight: () => run && opened.add(run.index),
      ArrowLeft: () => run && opened.delete(run.index),
      Escape: () => timeline.saved ?? timeline.goLive(),
    }[keyEvent.key];
    if (action) keyEvent.preventDefault();
    action?.();
  }

  $effect(() => {
    if (cursor) [following, lastOffset] = [true, 0];
  });
  $effect(() => {
    if (current === undefined || !height) return;
    const index = Math.max(0, current);
    // Scroll in the next frame, by which time the list has also measured its new height.
    const frame = requestAnimationFrame(() => list?.scrollToIndex(index, { align: "nearest" }));
    return () => cancelAnimationFrame(frame);
  });
  $effect(() => {
    if (current === undefined && rows.length > 0 && following)
      list?.scrollToIndex(rows.length - 1, { align: "end" });
  });
</script>

<section aria-label="Messages">
  <div class="tools">
    <input
      class="field"
      type="search"
      aria-label="Search messages"
      placeholder="Search"
      bind:value={filter.search}
    />
    <select class="button" aria-label="Show" bind:value={filter.category}>
      {#each Object.entries(CATEGORIES) as [category, label] (category)}<option value={category}>
          {label}
        </option>{/each}
    </select>
    <IconButton
      icon={asSequence ? List : ArrowRightLeft}
      label={asSequence ? "Show as a list" : "Show as a sequence diagram"}
      onclick={() => (asSequence = !asSequence)}
    />
  </div>
  {#if asSequence}
    <div class="lanes" aria-hidden="true">
      {#each Object.entries(LANES) as [lane, name] (lane)}<span style:color="var(--{lane})">
          {name}
        </span>{/each}
    </div>
  {/if}
  <div class="rows" bind:clientHeight={height}>
    {#if rows.length === 0}
      <p class="empty">
        {cursor.length > 0 ? "No message matches." : "Messages appear here as they are sent."}
      </p>
    {:else}
      <VList
        bind:this={list}
        data={rows}
        getKey={({ kind, index }) => (kind === "run" ? `run ${index}` : index)}
        keepMounted={current === undefined || current < 0 ? [] : [current]}
        {onscroll}
        {onkeydown}
        role="listbox"
        tabindex={0}
        aria-label="Events"
        aria-activedescendant={current === undefined || current < 0 ? undefined : `${id}-${current}`}
      >
        {#snippet children(row, position)}
          {const Shown = $derived(asSequence ? SequenceRow : ListRow)}
          <!-- Keyboard events are handled by the list, not by its rows. -->
          <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
          <div
            id="{id}-{position}"
            role="option"
            aria-selected={position === current}
            onclick={() => choose(row)}
          >
            <Shown {row} outline={cursor.outline} />
          </div>
        {/snippet}
      </VList>
    {/if}
  </div>
  {#if event}<div class="detail"><Lazy load={loadDetail} props={{ timeline, event }} /></div>{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .tools {
    display: flex;
    gap: 6px;
    padding: 8px 8px 8px 12px;
    border-bottom: 1px solid var(--line);

    input {
      flex: 1;
    }
  }
  .lanes {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    padding: 5px 0;
    overflow: hidden;
    border-bottom: 1px solid var(--line);
    font-size: 12px;
    font-weight: 600;
    text-align: center;
    scrollbar-gutter: stable;
    flex: none;
  }
  .rows {
    flex: 1 1 0;
    min-height: 0;

    > :global(div) {
      scrollbar-gutter: stable;
    }
  }
  .detail {
    flex: 0 0 50%;
    min-height: 0;
    overflow-y: auto;
    border-top: 1px solid var(--line);
    box-shadow: 0 -4px 12px rgb(0 0 0 / 4%);
  }
  [role="option"] {
    cursor: pointer;
  }
  [role="option"]:hover {
    background: var(--page);
  }
  [role="option"][aria-selected="true"] {
    background: var(--chosen);
    box-shadow: inset 3px 0 var(--accent);
  }
</style>
