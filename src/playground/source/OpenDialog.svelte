<script lang="ts">
  import CopyButton from "../parts/CopyButton.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import { dialog } from "../state/dialog.svelte";
  import { inspector } from "../state/inspector.svelte";
  import type { Playground } from "../state/playground.svelte";
  import { problemOf } from "../state/problem";
  import { isWrittenHere, type Choices, type Setup } from "../state/setup";
  import { keptSetups } from "./kept-setups.svelte";
  import { nameOf } from "./names";
  import { openFiles, openNewView } from "./open-files";
  import { openSetup, setupOf } from "./open-setup";
  import { parseRemote } from "./remote";
  import starter from "./starter.html?raw";

  const STDIO_COMMAND = "viewlab open -- node server.js";
  const STARTER_INPUT: Choices = {
    arguments: { title: "Picnic", items: ["Bread", "Cheese", "Lemonade", "A blanket"] },
    result: { content: [{ type: "text", text: "4 things to pack." }] },
  };

  const { playground, onclose }: { playground: Playground; onclose: () => void } = $props();
  const unreached = dialog.shown?.name === "open" ? dialog.shown.unreached : undefined;
  // svelte-ignore state_referenced_locally
  const start = unreached?.setup ?? playground.setup;
  const server = start.source?.kind === "url" ? start.source : undefined;
  let address = $state(server?.url ?? "");
  let headers = $state(unreached ? headerLines(server?.headerNames ?? []) : "");
  let busy = $state(false);
  let problem = $state.raw(unreached?.problem);
  let kept = $state.raw(listKept());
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

  function headerLines(names: string[]): string {
    return names.map((name) => `${name}: `).join("\n");
  }

  async function listKept() {
    const all = await keptSetups.list().catch(() => []);
    // Examples and the app of `viewlab open` are left out, because the app picker lists them.
    return all.filter(({ setup }) => !/^(example|command):/.test(setup.id));
  }

  function connect(event: SubmitEvent): void {
    event.preventDefault();
    void attempt(async () => {
      const remote = parseRemote(address, headers);
      const headerNames = remote.headers.map(([name]) => name);
      const source = { kind: "url", url: remote.url.replace(/[?#].*/s, ""), headerNames } as const;
      await playground.open(source.url === server?.url ? { ...start, source } : await setupOf(source), {
        remote,
      });
    });
  }

  function choose(): void {
    const files = [...(fileInput.files ?? [])];
    // Clear the input, so that choosing the same file again after fixing it fires another change event.
    fileInput.value = "";
    void attempt(() => openFiles(playground, files));
  }

  async function reopen(listed: Setup): Promise<void> {
    if (isWrittenHere(listed)) inspector.panel = "Edit";
    onclose();
    await openSetup(playground, (await keptSetups.find(listed.id)) ?? listed);
  }

  async function discard(setup: Setup): Promise<void> {
    const question = {
      title: "Delete this from the browser?",
      subject: nameOf(setup),
      text: isWrittenHere(setup)
        ? "The View is kept nowhere else."
        : "Its input and host settings go with it.",
      yes: "Delete",
      no: "Keep",
    };
    if (await playground.questions.confirm(question)) kept = keptSetups.delete(setup.id).then(listKept);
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
      {@attach (field) => void (unreached && requestAnimationFrame(() => field.focus()))}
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
      A View's HTML, a model's stream, a case, a Trace or a Report. You can also drop or paste it anywhere.
    </p>
    <div class="row">
      <input bind:this={fileInput} type="file" multiple hidden aria-label="File" onchange={choose} />
      <button class="button" onclick={() => fileInput.click()}>Choose files…</button>
      <button class="button" onclick={() => attempt(() => openNewView(playground, starter, STARTER_INPUT))}>
        Write a new View
      </button>
    </div>
  </section>
  {#await kept then all}
    {#if all.length > 0}
      <section>
        <h3>Kept in this browser</h3>
        {#each all as { setup, keptAt } (setup.id)}
          <div class="row">
            <button class="link name" onclick={() => reopen(setup)}>{nameOf(setup)}</button>
            <small class="hint">
              {new Date(keptAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </small>
            <button class="link" aria-label="Delete {nameOf(setup)}" onclick={() => discard(setup)}>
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

    > :is(input, pre, .name) {
      flex: 1;
      overflow-wrap: anywhere;
    }
  }
</style>
