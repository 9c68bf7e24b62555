<script lang="ts">
  import { PACES, type Pace } from "../../recording/pace";
  import type { Playground } from "../state/playground.svelte";
  import AskForm from "./AskForm.svelte";
  import { importAndPlay, playKept } from "./play-kept";
  import KeptItem from "./KeptItem.svelte";
  import { keptRecordings } from "./kept-recordings.svelte";

  const { playground }: { playground: Playground } = $props();
  const cannotPlay = $derived(!playground.selectedTool || playground.checking);
  const { pace, choices } = $derived(playground.setup);
  let fileInput: HTMLInputElement;

  function choose(): void {
    void importAndPlay(playground, [...(fileInput.files ?? [])]);
    // Clear the input, so that choosing the same file again after fixing it fires another change event.
    fileInput.value = "";
  }
</script>

<section aria-label="Recordings">
  <div>
    <h2>Import a stream</h2>
    <div class="row">
      <input bind:this={fileInput} type="file" multiple hidden aria-label="Stream file" onchange={choose} />
      <button class="button" disabled={!!keptRecordings.importing} onclick={() => fileInput.click()}>
        Choose files…
      </button>
      <p role="status">
        {keptRecordings.importing
          ? `Reading ${keptRecordings.importing}…`
          : "Or drop or paste a provider's stream, a HAR or a Recording."}
      </p>
    </div>
    {#each keptRecordings.problems as problem, index (index)}<p role="alert">{problem}</p>{/each}
  </div>
  <AskForm {playground} />
  <div>
    <div class="row">
      <h2>Kept in this browser</h2>
      <label>
        Pace
        <select
          class="button"
          disabled={cannotPlay}
          value={pace ?? ""}
          onchange={({ currentTarget }) => playground.setPace((currentTarget.value as Pace) || undefined)}
        >
          <option value="">As recorded</option>
          {#each Object.entries(PACES) as [value, label] (value)}<option {value}>{label}</option>{/each}
        </select>
      </label>
    </div>
    <ul>
      {#each keptRecordings.items as kept (kept.id)}
        <KeptItem
          {kept}
          disabled={cannotPlay}
          onStage={choices.kept?.id === kept.id ? choices.kept.call : undefined}
          play={(call) => playKept(playground, kept, call)}
        />
      {/each}
    </ul>
    {#await keptRecordings.loaded then}{#if keptRecordings.items.length === 0}<p>Nothing yet.</p>{/if}{/await}
  </div>
</section>

<style>
  section {
    height: 100%;
    overflow-y: auto;

    > :global(*) {
      padding: 14px;
      border-bottom: 1px solid var(--line);
    }
    > :last-child {
      border: 0;
    }
    :global(h2) {
      flex: 1;
      margin: 0;
      font-size: 14px;
    }
    :global(p) {
      margin: 0;
      color: var(--muted);
      font-size: 12px;
      overflow-wrap: anywhere;
    }
    :global([role="alert"]) {
      color: var(--bad);
      font-size: 13px;
      white-space: pre-line;
    }
    > div {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 8px;
    }
  }
  .row,
  label {
    display: flex;
    align-items: center;
    gap: 10px;
  }
  label {
    font-size: 13px;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
</style>
