<script lang="ts">
  import { APIS } from "../../recording/live/apis";
  import type { Playground } from "../state/playground.svelte";
  import { modelRequest } from "./model-request.svelte";

  const { playground }: { playground: Playground } = $props();
  const { question } = modelRequest;
  const { baseUrls } = $derived(APIS[question.api]);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!modelRequest.request) void modelRequest.ask(playground);
  }
</script>

<form aria-labelledby="ask-title" onsubmit={submit}>
  <h2 id="ask-title">Ask a model</h2>
  <label>
    API
    <select bind:value={question.api}>
      {#each Object.entries(APIS) as [name, { label }] (name)}<option value={name}>{label}</option>{/each}
    </select>
  </label>
  <label>
    Base URL
    <input type="url" required list="base-urls" placeholder={baseUrls[0]} bind:value={question.baseUrl} />
  </label>
  <datalist id="base-urls">
    {#each baseUrls as url (url)}<option value={url}></option>{/each}
  </datalist>
  <label>Model <input required spellcheck="false" bind:value={question.model} /></label>
  <label>Key <input type="password" autocomplete="off" bind:value={question.key} /></label>
  <label class="wide">Prompt <textarea required rows="2" bind:value={question.prompt}></textarea></label>
  <div class="wide send">
    <p>The key stays in memory, and goes only to that endpoint, with the server's tools and their results.</p>
    {#if modelRequest.request}
      <button type="button" class="button" onclick={() => modelRequest.request?.abort()}>Stop</button>
    {/if}
    <!--
      Ask stays in place when Stop appears, so the second click of a double click neither stops nor repeats the
      request.
    -->
    <button
      class="button primary"
      disabled={!playground.selectedTool || playground.checking || !!modelRequest.request}
      onclick={(event) => event.detail > 1 && event.preventDefault()}
    >
      Ask
    </button>
  </div>
  {#if modelRequest.answered.length > 0}
    <p class="wide">The model first called {modelRequest.answered.join(", ")}.</p>
  {/if}
  {#if modelRequest.problem}<p class="wide" role="alert">{modelRequest.problem}</p>{/if}
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr);
    gap: 8px;
  }
  h2,
  .wide {
    grid-column: 1 / -1;
  }
  label {
    display: grid;
    gap: 2px;
    color: var(--muted);
    font-size: 12px;
  }
  input,
  select,
  textarea {
    width: 100%;
    min-height: 32px;
    padding: 5px 8px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--surface);
    color: var(--text);
    font:
      13px system-ui,
      sans-serif;
  }
  textarea {
    resize: vertical;
  }
  .send {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;

    p {
      flex: 1;
    }
  }
</style>
