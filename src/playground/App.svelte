<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from "paneforge";
  import { onMount } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import { findRelay } from "../targets/relay";
  import Header from "./Header.svelte";
  import Inspector from "./Inspector.svelte";
  import DropZone from "./source/DropZone.svelte";
  import { begin, followLink, restoreSettings } from "./source/begin";
  import { keepChanges } from "./source/kept-setups.svelte";
  import Stage from "./stage/Stage.svelte";
  import { Playground } from "./state/playground.svelte";
  import Timeline from "./timeline/Timeline.svelte";

  const playground = new Playground();
  /** A phone in landscape is too low to stack the panels under the stage, so there they stay beside it. */
  const narrow = new MediaQuery("(width < 600px) or ((width < 860px) and (height > 500px))");
  const relay = findRelay();
  let restored = $state(false);

  $effect(() => {
    document.documentElement.dataset.theme = playground.host.theme;
  });
  $effect(() => {
    if (restored) keepChanges(playground);
  });
  onMount(async () => {
    await restoreSettings(playground);
    restored = true;
    await playground.attempt(() => begin(playground, relay));
  });
</script>

<svelte:window onhashchange={() => playground.attempt(() => followLink(playground, relay))} />

<div class="app">
  <Header {playground} />
  <main>
    <PaneGroup direction={narrow.current ? "vertical" : "horizontal"}>
      <Pane defaultSize={63} minSize={25}>
        <div class="stage-column">
          <Stage {playground} />
          <Timeline {playground} />
        </div>
      </Pane>
      <PaneResizer aria-label="Size of the stage" />
      <Pane defaultSize={37} minSize={12}><Inspector {playground} /></Pane>
    </PaneGroup>
  </main>
</div>
<DropZone {playground} />

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
  }
  .stage-column {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
  main :global([data-pane-resizer]) {
    position: relative;
    z-index: 1;
    flex: 0 0 1px;
    outline: 0;
    background: var(--line);

    &::after {
      content: "";
      position: absolute;
      inset: -3px;
    }
    &:hover,
    &:focus-visible,
    &:global([data-active]) {
      box-shadow: 0 0 0 1px var(--accent);
      background: var(--accent);
    }
  }
</style>
