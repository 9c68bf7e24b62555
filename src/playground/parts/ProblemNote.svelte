<script lang="ts">
  import type { Problem } from "../state/problem";
  import CopyButton from "./CopyButton.svelte";

  const { problem }: { problem: Problem } = $props();
</script>

<div role="alert">
  <p>{problem.text}</p>
  {#if problem.command}
    <code>{problem.command}</code>
    <CopyButton text={() => problem.command ?? ""} />
  {/if}
  {#each Object.entries(problem.actions ?? {}) as [label, act] (label)}
    <button type="button" class="button" onclick={act}>{label}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 10px 14px;
    border-radius: 10px;
    background: var(--bad-wash);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  p {
    width: 100%;
    /* A server's log must not push the buttons out of sight. */
    max-height: 14em;
    margin: 0;
    overflow-y: auto;
    white-space: pre-line;
  }
  code {
    flex: 1;
    font-weight: 600;
  }
</style>
