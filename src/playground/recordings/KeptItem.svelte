<script lang="ts">
  import { Play } from "lucide";
  import { fileNameFor } from "../../recording/recording";
  import Icon from "../parts/Icon.svelte";
  import type { KeptRecording } from "./kept";
  import { keptRecordings } from "./kept-recordings.svelte";

  interface Props {
    kept: KeptRecording;
    disabled: boolean;
    /** The index of this Recording's call that is on the stage, if any. */
    onStage?: number;
    play(call: number): void;
  }

  const { kept, disabled, onStage, play }: Props = $props();
  const isDeleted = $derived(keptRecordings.deleted.includes(kept));
  let chosen = $derived(onStage ?? 0);
  let href = $state<string>();

  $effect(() => {
    const url = (href = URL.createObjectURL(kept.file));
    return () => URL.revokeObjectURL(url);
  });
</script>

<li>
  {#if isDeleted}
    <div class="deleted">
      <button
        class="button"
        onclick={() => keptRecordings.restore(kept)}
        {@attach (button) => button.focus()}
      >
        Undo
      </button>
      <span>Deleted {kept.title}</span>
    </div>
  {/if}
  <div class={{ gone: isDeleted }}>
    <strong>{kept.title}</strong>
    <a {href} download={fileNameFor(kept.title.replace(/(\.recording)?\.\w+$/, ""))}>Download</a>
    <button class="remove" onclick={() => keptRecordings.remove(kept)}>Delete</button>
  </div>
  <div class={{ gone: isDeleted }}>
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
    <small>{chosen === onStage ? "On the stage, " : ""}{kept.timing} timing</small>
  </div>
  {#if kept.problem}<p class={{ gone: isDeleted }}>{kept.problem}</p>{/if}
</li>

<style>
  li {
    position: relative;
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
  /* A deleted row keeps its height. Otherwise a double click on Delete would delete the next row too. */
  .gone {
    visibility: hidden;
  }
  .deleted {
    position: absolute;
    inset: 0;
    color: var(--muted);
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
