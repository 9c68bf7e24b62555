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
    margin: 0;
    white-space: pre-line;
  }
  code {
    flex: 1;
    font-weight: 600;
  }
</style>
