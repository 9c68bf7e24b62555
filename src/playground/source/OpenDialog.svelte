<script lang="ts">
  import CopyButton from "../parts/CopyButton.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import { inspector } from "../state/inspector.svelte";
  import type { Problem } from "../state/problem";
  import { problemOf, type Playground } from "../state/playground.svelte";
  import { htmlJob, jobFor } from "./jobs";
  import { openDraft, openFiles } from "./open-files";
  import { parseRemote } from "./remote";
  import starter from "./starter.html?raw";
  import { deleteDraft, listDrafts, type Draft } from "./storage.svelte";

  const STDIO_COMMAND = "viewlab open -- node server.js";
  const STARTER_INPUT = {
    arguments: { title: "Picnic", items: ["Bread", "Cheese", "Lemonade", "A blanket"] },
    result: { content: [{ type: "text", text: "4 things to pack." }] },
  };

  const { playground, onclose }: { playground: Playground; onclose: () => void } = $props();
  // svelte-ignore state_referenced_locally
  let address = $state(playground.job?.remote?.url ?? "");
  let headers = $state("");
  let busy = $state(false);
  let problem = $state.raw<Problem>();
  let drafts = $state.raw(listDrafts());
  let fileInput: HTMLInputElement;

  /** The dialog stays open, with what was typed, until something has opened. */
  async function attempt(open: () => Promise<void>): Promise<void> {
    [busy, problem] = [true, undefined];
    try {
      await open();
      onclose();
    } catch (error) {
      problem = problemOf(error);
    }
    busy = false;
  }

  function connect(event: SubmitEvent): void {
    event.preventDefault();
    void attempt(() =>
      playground.openOrThrow({ ...jobFor({ kind: "http" }), remote: parseRemote(address, headers) }),
    );
  }

  function choose(): void {
    const files = [...(fileInput.files ?? [])];
    // So that choosing the same file again, once mended, counts as a change.
    fileInput.value = "";
    void attempt(() => openFiles(playground, files));
  }

  function reopen(draft: string, { name, html }: Draft): void {
    inspector.panel = "Edit";
    void attempt(() => playground.openOrThrow({ ...htmlJob(name, html, playground.job), draft }));
  }

  async function discard(id: string, { name }: Draft): Promise<void> {
    const question = {
      title: "Delete this View?",
      subject: name,
      text: "It is kept nowhere else.",
      yes: "Delete",
      no: "Keep",
    };
    if (await playground.questions.confirm(question)) drafts = deleteDraft(id).then(listDrafts);
  }
</script>

<Dialog title="Open your app" {onclose}>
  <form onsubmit={connect}>
    <h3>A server on Streamable HTTP</h3>
    <div class="row">
      <input
        class="field"
        aria-label="Server URL"
        placeholder="http://localhost:3000/mcp"
        bind:value={address}
      />
      <button class="button primary" disabled={busy}>{busy ? "Opening…" : "Connect"}</button>
    </div>
    <textarea
      class="field"
      rows="2"
      aria-label="Headers"
      placeholder="Headers, one a line. They stay in memory."
      spellcheck="false"
      bind:value={headers}></textarea>
  </form>
  {#if problem}<ProblemNote {problem} />{/if}
  <section>
    <h3>A server on stdio</h3>
    <div class="row">
      <pre class="well">{STDIO_COMMAND}</pre>
      <CopyButton text={() => STDIO_COMMAND} />
    </div>
  </section>
  <section>
    <h3>A file</h3>
    <p class="hint">
      A View's HTML, a model's stream, a Trace or a Report. You can also drop or paste it anywhere.
    </p>
    <div class="row">
      <input bind:this={fileInput} type="file" multiple hidden aria-label="File" onchange={choose} />
      <button class="button" onclick={() => fileInput.click()}>Choose files…</button>
      <button class="button" onclick={() => attempt(() => openDraft(playground, starter, STARTER_INPUT))}>
        Write a new View
      </button>
    </div>
  </section>
  {#await drafts.catch(() => []) then kept}
    {#if kept.length > 0}
      <section>
        <h3>Views edited in this browser</h3>
        {#each kept as [id, draft] (id)}
          <div class="row">
            <button class="link" onclick={() => reopen(id, draft)}>{draft.name}</button>
            <span class="hint">{new Date(draft.editedAt).toLocaleString()}</span>
            <button class="link" aria-label="Delete {draft.name}" onclick={() => discard(id, draft)}>
              Delete
            </button>
          </div>
        {/each}
      </section>
    {/if}
  {/await}
</Dialog>

<style>
  form,
  section {
    display: grid;
    gap: 6px;
  }
  form {
    margin-bottom: 10px;
  }
  section {
    margin-top: 18px;
  }
  h3 {
    margin: 0;
    font-size: 13px;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 8px;

    > :is(input, pre, span) {
      flex: 1;
    }
  }
</style>
