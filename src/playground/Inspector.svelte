<script lang="ts">
  import Messages from "./messages/Messages.svelte";
  import Lazy from "./parts/Lazy.svelte";
  import { inspector, PANELS, type Panel } from "./state/inspector.svelte";
  import type { Playground } from "./state/playground.svelte";

  const LOADERS = {
    Stream: () => import("./stream/Stream.svelte"),
    Host: () => import("./host/Host.svelte"),
    Model: () => import("./model/Model.svelte"),
    Checks: () => import("./checks/Checks.svelte"),
    Edit: () => import("./editor/Edit.svelte"),
    Recordings: () => import("./recordings/Recordings.svelte"),
  };

  const { playground, panels = PANELS }: { playground: Playground; panels?: readonly Panel[] } = $props();

  function onkeydown({ key }: KeyboardEvent): void {
    const offset = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!offset) return;
    inspector.panel = panels.at((panels.indexOf(inspector.panel) + offset) % panels.length) as Panel;
    document.getElementById(`tab-${inspector.panel}`)?.focus();
  }
</script>

<div class="inspector">
  <div role="tablist" aria-label="Panels">
    {#each panels as name (name)}
      {const chosen = $derived(inspector.panel === name)}
      <button
        id="tab-{name}"
        role="tab"
        aria-selected={chosen}
        tabindex={chosen ? 0 : -1}
        onclick={() => (inspector.panel = name)}
        {onkeydown}
      >
        {name}
      </button>
    {/each}
  </div>
  <div role="tabpanel" aria-labelledby="tab-{inspector.panel}">
    {#if inspector.panel === "Messages"}
      <Messages timeline={playground.timeline} />
    {:else}
      {#key inspector.panel}<Lazy load={LOADERS[inspector.panel]} props={{ playground }} />{/key}
    {/if}
  </div>
</div>

<style>
  .inspector {
    container-type: inline-size;
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
    background: var(--surface);
  }
  [role="tablist"] {
    display: flex;
    padding: 0 4px;
    overflow-x: auto;
    box-shadow: inset 0 -1px var(--line);
    scrollbar-width: none;
  }
  button {
    flex: 1 0 auto;
    max-width: fit-content;
    padding: 10px clamp(3px, 4cqw - 10px, 12px);
    border: 0;
    background: none;
    color: var(--muted);
    font-size: clamp(12px, 2.9cqw, 13px);
    font-weight: 500;
    cursor: pointer;
  }
  button:hover,
  [aria-selected="true"] {
    color: var(--text);
  }
  [aria-selected="true"] {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
