<script lang="ts">
  import ExamplePicker from "./ExamplePicker.svelte";
  import Icon from "./Icon.svelte";
  import { fileJob } from "./jobs";
  import logo from "./logo.svg";
  import type { Workbench } from "./workbench.svelte";

  const { workbench, runChecks }: { workbench: Workbench; runChecks: () => void } = $props();
  let fileInput: HTMLInputElement;

  function openFile(): void {
    const file = fileInput.files?.[0];
    if (file) void workbench.open(() => fileJob(file));
    // So that choosing the same file again, once mended, counts as a change.
    fileInput.value = "";
  }
</script>

<header>
  <img src={logo} alt="" width="26" height="26" />
  <h1>Viewlab</h1>
  <p>Replay a model's stream into an MCP App, and watch every message.</p>
  <ExamplePicker {workbench} />
  {#if workbench.tools.length > 1}
    <select
      class="button"
      aria-label="Tool"
      disabled={!!workbench.checking}
      onchange={({ currentTarget }) => workbench.replay(workbench.tools[currentTarget.selectedIndex])}
    >
      {#each workbench.tools as planned (planned)}
        <option selected={planned === workbench.selected}>{planned.tool.name}</option>
      {/each}
    </select>
  {/if}
  <input bind:this={fileInput} type="file" accept=".html,.htm" hidden onchange={openFile} />
  <button class="button" disabled={!!workbench.checking} onclick={() => fileInput.click()}>Open HTML…</button>
  <button
    class="button icon"
    aria-label="Dark theme"
    aria-pressed={workbench.theme === "dark"}
    onclick={() => workbench.toggleTheme()}
  >
    <Icon name="theme" />
  </button>
  <button class="button primary" disabled={!workbench.selected || !!workbench.checking} onclick={runChecks}>
    Run checks
  </button>
</header>

<style>
  header {
    grid-column: 1 / -1;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 10px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  h1 {
    margin: 0;
    font-size: 16px;
  }
  p {
    flex: 1 1 0;
    margin: 0 0 0 8px;
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .icon {
    padding: 0 7px;
  }
  @media (width < 860px) {
    header {
      gap: 6px;
      padding-inline: 8px;
    }
    p {
      visibility: hidden;
      margin: 0;
    }
    .button:not(.icon) {
      padding: 0 8px;
      font-size: 13px;
    }
  }
</style>
