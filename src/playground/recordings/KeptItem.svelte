<script lang="ts">
  import { Play } from "lucide";
  import { fileNameFor } from "../../recording/recording";
  import Icon from "../parts/Icon.svelte";
  import type { Kept } from "./kept";
  import { keptRecordings } from "./kept-recordings.svelte";

  const { kept, disabled, play }: { kept: Kept; disabled: boolean; play: (call: number) => void } = $props();
  let chosen = $state(0);
  let href = $state<string>();

  $effect(() => {
    const url = (href = URL.createObjectURL(kept.file));
    return () => URL.revokeObjectURL(url);
  });
</script>

<li>
  <div>
    <strong>{kept.title}</strong>
    <a {href} download={fileNameFor(kept.title.replace(/(\.recording)?\.\w+$/, ""))}>Download</a>
    <button class="remove" onclick={() => keptRecordings.remove(kept)}>Delete</button>
  </div>
  <div>
    <button class="button" {disabled} onclick={() => play(chosen)}><Icon icon={Play} size={14} />Play</button>
    {#if kept.calls.length > 1}
      <select class="button" aria-label="Call" bind:value={chosen}>
        {#each kept.calls as call, index (index)}<option value={index}>
            {index + 1}. {call.description}
          </option>{/each}
      </select>
    {:else}
      <span>{kept.calls[0]?.description}</span>
    {/if}
    <small>{kept.timing} timing</small>
  </div>
  {#if kept.problem}<p>{kept.problem}</p>{/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    padding: 10px 0;
    border-top: 1px solid var(--line);
    font-size: 13px;
  }
  div {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  strong,
  span,
  select {
    flex: 1;
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  small {
    color: var(--muted);
    white-space: nowrap;
  }
  a,
  .remove {
    padding: 3px 0;
    border: 0;
    background: none;
    color: var(--accent);
    text-decoration: none;
    cursor: pointer;
  }
</style>
