<script lang="ts">
  import { onMount } from "svelte";
  import { findRelay } from "../targets/relay";
  import Checks from "./checks/Checks.svelte";
  import ConsentDialog from "./ConsentDialog.svelte";
  import Header from "./Header.svelte";
  import { firstJob } from "./jobs";
  import Messages from "./messages/Messages.svelte";
  import Controls from "./stage/Controls.svelte";
  import Stage from "./stage/Stage.svelte";
  import { Workbench } from "./workbench.svelte";

  const PANELS = ["Messages", "Checks", "Recordings"] as const;

  let consentDialog: ConsentDialog;
  let panel = $state<(typeof PANELS)[number]>("Messages");
  const workbench = new Workbench((name) => consentDialog.ask(name));

  function runChecks(): void {
    panel = "Checks";
    void workbench.runChecks();
  }

  $effect(() => {
    document.documentElement.dataset.theme = workbench.theme;
  });
  onMount(() => {
    const relay = findRelay();
    void workbench.open(() => firstJob(relay), relay);
  });
</script>

<div class="app">
  <Header {workbench} {runChecks} />
  <main>
    <Stage {workbench} />
    <Controls {workbench} />
  </main>
  <aside aria-label="Inspector">
    <div class="tabs" role="group" aria-label="Panel">
      {#each PANELS as name (name)}
        <button aria-pressed={panel === name} onclick={() => (panel = name)}>{name}</button>
      {/each}
    </div>
    {#if panel === "Messages"}
      <Messages events={workbench.events} />
    {:else if panel === "Recordings"}
      {#await import("./recordings/Recordings.svelte") then { default: Recordings }}
        <Recordings {workbench} />
      {:catch}
        <p role="alert">This panel could not be loaded. Check your connection, and reload the page.</p>
      {/await}
    {:else}
      <Checks {workbench} />
    {/if}
  </aside>
</div>
<ConsentDialog bind:this={consentDialog} />

<style>
  .app {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) clamp(380px, 36vw, 560px);
    height: 100dvh;
  }
  main,
  aside {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  }
  aside {
    grid-template-rows: auto minmax(0, 1fr);
    border-left: 1px solid var(--line);
    background: var(--surface);
  }
  .tabs {
    padding: 0 4px;
    border-bottom: 1px solid var(--line);
  }
  .tabs button {
    padding: 10px 12px;
    border: 0;
    background: none;
    color: var(--muted);
    font-weight: 500;
    cursor: pointer;
  }
  .tabs [aria-pressed="true"] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
  @media (width < 860px) {
    .app {
      grid-template: auto minmax(0, 5fr) minmax(0, 3fr) / minmax(0, 1fr);
    }
    aside {
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
</style>
