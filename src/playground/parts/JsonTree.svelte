<script lang="ts">
  import type { Violation } from "../../rules/protocol/schemas";
  import { excerpt } from "../../values/excerpt";
  import JsonTree from "./JsonTree.svelte";

  const OPEN_LEVELS = 4;
  const OPEN_ENTRIES = 24;
  const PAGE = 100;
  const SHORT_STRING = 400;

  interface Props {
    value: unknown;
    name?: string;
    depth?: number;
    /** The path of each violation is relative to `value`. */
    violations?: Violation[];
  }

  const { value, name, depth = 0, violations = [] }: Props = $props();
  const keys = $derived(typeof value === "object" && value !== null ? Object.keys(value) : []);
  const own = $derived(violations.filter(({ path }) => path.length === 0 || keys.length === 0));
  /** A missing field gets a line too, so that its violation has a place to be shown. */
  const shownKeys = $derived([
    ...new Set([...keys, ...violations.flatMap(({ path }) => path.slice(0, 1).map(String))]),
  ]);
  let toggled = $state<boolean>();
  const open = $derived(
    toggled ?? (depth === 0 || violations.length > 0 || (depth < OPEN_LEVELS && keys.length <= OPEN_ENTRIES)),
  );
  let pages = $state(1);

  function within(key: string): Violation[] {
    return violations.flatMap(({ path: [first, ...path], message }) =>
      String(first) === key ? { path, message } : [],
    );
  }
</script>

{#snippet label()}
  {#if name !== undefined}<span class="key">{excerpt(name)}</span>:{/if}
{/snippet}

{#snippet marks()}
  {#each own as { path, message }, index (index)}<mark>{[...path, message].join(": ")}</mark>{/each}
{/snippet}

<div class={{ root: depth === 0 }}>
  {#if keys.length > 0}
    {#if depth > 0}
      <button class="branch" aria-expanded={open} onclick={() => (toggled = !open)}>
        {@render label()}
        <span class="count">{Array.isArray(value) ? `[${keys.length}]` : `{${keys.length}}`}</span>
      </button>
    {/if}
    {@render marks()}
    {#if open}
      {#each shownKeys.slice(0, pages * PAGE) as key (key)}
        {const child = $derived((value as Record<string, unknown>)[key])}
        <JsonTree name={key} value={child} depth={depth + 1} violations={within(key)} />
      {/each}
      {#if keys.length > pages * PAGE}
        <button class="link" onclick={() => pages++}>{keys.length - pages * PAGE} more…</button>
      {/if}
    {/if}
  {:else}
    {@render label()}
    {#if typeof value === "string"}
      {const length = $derived(SHORT_STRING * 50 ** (pages - 1))}
      <span class="string">"{value.slice(0, length)}{value.length > length ? "" : '"'}</span>
      {#if value.length > length}
        <button class="link" onclick={() => pages++}>
          {(value.length - length).toLocaleString("en")} more…
        </button>
      {/if}
    {:else}
      <span class={typeof value}>{JSON.stringify(value) ?? "missing"}</span>
    {/if}
    {@render marks()}
  {/if}
</div>

<style>
  div {
    padding-left: 14px;
    font: 12px / 20px var(--mono);
    overflow-wrap: anywhere;
  }
  .root {
    padding: 0;
  }
  .branch {
    display: block;
    margin-left: -14px;
    padding: 0;
    border: 0;
    background: none;
    text-align: left;
    cursor: pointer;
  }
  .branch::before {
    content: "";
    display: inline-block;
    width: 6px;
    height: 8px;
    margin: 0 6px 0 2px;
    background: var(--muted);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
  }
  [aria-expanded="true"]::before {
    rotate: 90deg;
  }
  .key {
    color: var(--model);
  }
  .count,
  .undefined,
  .object {
    color: var(--muted);
  }
  .string {
    color: var(--server);
    white-space: pre-wrap;
  }
  .number,
  .boolean {
    color: var(--accent);
  }
  mark {
    margin-left: 6px;
    padding: 1px 6px;
    border-radius: 4px;
    background: var(--bad-wash);
    color: var(--bad);
    font-family: system-ui, sans-serif;
  }
</style>
