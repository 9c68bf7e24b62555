<script lang="ts">
  import { messageOf } from "../../recording/json";
  import { PACES, type Pace } from "../../recording/pace";
  import type { Workbench } from "../workbench.svelte";
  import AskForm from "./AskForm.svelte";
  import { readCall, type Kept } from "./kept";
  import KeptItem from "./KeptItem.svelte";
  import { shelf } from "./shelf.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const cannotPlay = $derived(!workbench.selected || !!workbench.checking);
  let fileInput: HTMLInputElement;

  async function play(kept: Kept, call: number): Promise<void> {
    try {
      await workbench.play(await readCall(kept, call));
    } catch (error) {
      shelf.problems = [`${kept.title}: ${messageOf(error)}`];
    }
  }

  async function bring(files: File[]): Promise<void> {
    const kept = await shelf.import(files);
    if (!kept) return;
    const forThisServer = kept.calls.findIndex(({ name }) =>
      workbench.tools.some(({ tool }) => tool.name === name),
    );
    await play(kept, Math.max(forThisServer, 0));
  }

  function choose(): void {
    void bring([...(fileInput.files ?? [])]);
    // So that choosing the same file again, once mended, counts as a change.
    fileInput.value = "";
  }

  /** Files and text, dropped or pasted anywhere but into a field. */
  function receive(event: Event, data: DataTransfer | null): void {
    const files = [...(data?.files ?? [])];
    const intoField =
      event.target instanceof Element && event.target.matches("input, textarea, [contenteditable] *");
    const text = intoField ? "" : data?.getData("text/plain");
    if (files.length === 0 && !text) return;
    event.preventDefault();
    void bring(files.length > 0 ? files : [new File([text ?? ""], "Pasted text")]);
  }

  function setPace(pace: Pace | undefined): void {
    workbench.pace = pace;
    void workbench.replay();
  }
</script>

<svelte:document
  onpaste={(event) => receive(event, event.clipboardData)}
  ondrop={(event) => receive(event, event.dataTransfer)}
  ondragover={(event) => event.preventDefault()}
/>

<section aria-label="Recordings">
  <div>
    <h2>Import a stream</h2>
    <div class="row">
      <input bind:this={fileInput} type="file" multiple hidden aria-label="Stream file" onchange={choose} />
      <button class="button" disabled={!!shelf.importing} onclick={() => fileInput.click()}>
        Choose files…
      </button>
      <p role="status">
        {shelf.importing
          ? `Reading ${shelf.importing}…`
          : "Or drop or paste a provider's stream, a HAR or a Recording."}
      </p>
    </div>
    {#each shelf.problems as problem, index (index)}<p role="alert">{problem}</p>{/each}
  </div>
  <AskForm {workbench} />
  <div>
    <div class="row">
      <h2>Kept in this browser</h2>
      <label>
        Pace
        <select class="button" disabled={cannotPlay} bind:value={() => workbench.pace, setPace}>
          <option value={undefined}>As recorded</option>
          {#each Object.entries(PACES) as [pace, label] (pace)}<option value={pace}>{label}</option>{/each}
        </select>
      </label>
    </div>
    <ul>
      {#each shelf.items as kept (kept.id)}
        <KeptItem {kept} disabled={cannotPlay} play={(call) => play(kept, call)} />
      {/each}
    </ul>
    {#await shelf.loaded then}{#if shelf.items.length === 0}<p>Nothing yet.</p>{/if}{/await}
  </div>
</section>

<style>
  section {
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
