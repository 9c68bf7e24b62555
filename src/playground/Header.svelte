<script lang="ts">
  import { BookOpen, FolderOpen, Moon, Share2, Sun } from "lucide";
  import logo from "./logo.svg";
  import Icon from "./parts/Icon.svelte";
  import IconButton from "./parts/IconButton.svelte";
  import Lazy from "./parts/Lazy.svelte";
  import AppPicker from "./source/AppPicker.svelte";
  import { dialog } from "./state/dialog.svelte";
  import { inspector } from "./state/inspector.svelte";
  import type { Playground } from "./state/playground.svelte";

  const DIALOGS = {
    open: () => import("./source/OpenDialog.svelte"),
    share: () => import("./share/ShareDialog.svelte"),
  };

  const { playground }: { playground: Playground } = $props();
  const dark = $derived(playground.host.theme === "dark");

  function runChecks(): void {
    inspector.panel = "Checks";
    void playground.runChecks();
  }
</script>

<header>
  <h1><img src={logo} alt="" width="26" height="26" /><span>Viewlab</span></h1>
  <AppPicker {playground} />
  <button class="button" onclick={() => (dialog.shown = { name: "open" })}>
    <Icon icon={FolderOpen} /><span>Open your app</span>
  </button>
  {#if playground.tools.length > 1}
    <select
      class="button tool"
      aria-label="Tool"
      disabled={playground.checking}
      value={playground.selectedTool?.tool.name}
      onchange={({ currentTarget }) => playground.selectTool(currentTarget.value)}
    >
      {#each playground.tools as { tool }, index (index)}<option>{tool.name}</option>{/each}
    </select>
  {/if}
  <nav aria-label="More">
    <a class="button quiet" href="tutorial.html"><Icon icon={BookOpen} /><span>Tutorial</span></a>
    <button class="button quiet" onclick={() => (dialog.shown = { name: "share" })}>
      <Icon icon={Share2} /><span>Share</span>
    </button>
    <IconButton
      icon={dark ? Sun : Moon}
      label="Dark theme"
      aria-pressed={dark}
      onclick={() => playground.setHost({ theme: dark ? "light" : "dark" })}
    />
  </nav>
  <button
    class="button primary"
    disabled={!playground.selectedTool || playground.checking}
    onclick={runChecks}
  >
    Run checks
  </button>
</header>
{#key dialog.shown}
  {#if dialog.shown}
    <Lazy
      load={DIALOGS[dialog.shown.name]}
      props={{ playground, onclose: () => (dialog.shown = undefined) }}
    />
  {/if}
{/key}

<style>
  header {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 8px 14px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);

    :global(select) {
      flex: 0 1 auto;
    }
  }
  h1 {
    display: flex;
    align-items: center;
    gap: 8px;
    margin: 0 8px 0 0;
    font-size: 16px;
  }
  nav {
    display: flex;
    gap: 2px;
    margin-left: auto;
  }
  @media (width < 760px) {
    header {
      gap: 4px;
      padding-inline: 8px;
    }
    h1 {
      margin: 0;
    }
    nav {
      gap: 0;
    }
    .button {
      padding: 0 7px;
    }
    /* The text is visually hidden, but remains each control's accessible name. */
    span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  @media (width < 600px) {
    header {
      flex-wrap: wrap;

      :global(select) {
        flex: 1 1 0;
      }
      /* Two menus in one row would leave no room for a name in either. */
      select.tool {
        flex-basis: 100%;
        order: 1;
      }
    }
  }
</style>
