<script lang="ts">
  import { CallToolResultSchema } from "@modelcontextprotocol/core";
  import { resultOf } from "../../host/call-state";
  import type { JsonObject } from "../../values/json";
  import JsonTree from "../parts/JsonTree.svelte";
  import Segments from "../parts/Segments.svelte";
  import { choicesBehind } from "../state/planning";
  import type { Playground } from "../state/playground.svelte";
  import type { Choices } from "../state/setup";
  import HtmlEdit from "./HtmlEdit.svelte";
  import { againstInputSchema, asToolResult } from "./json-issues";
  import JsonEdit from "./JsonEdit.svelte";
  import { trialCallOf } from "./trial-call";

  const NO_RESULT = { content: [{ type: "text", text: "" }], structuredContent: {} };

  const { playground }: { playground: Playground } = $props();
  const { job, setup, connection, chosenCall, timeline, appNumber } = $derived(playground);
  const view = $derived(job?.target.kind === "html" ? job.target : undefined);
  const parts = $derived({
    ...(view && { html: "HTML" }),
    arguments: "Arguments",
    result: "Result",
    schema: "Tool",
  });
  let chosen = $state<"html" | "arguments" | "result" | "schema">("html");
  const part = $derived(chosen in parts ? chosen : "arguments");
  /** The tool's last result, which is the starting point for editing one. */
  const lastResult = $derived(resultOf(timeline.call));
  const tool = $derived(chosenCall?.tool);
  const trialCall = $derived(connection && tool && trialCallOf(connection.server, tool));

  /** Plays the call with one part changed. From then on, arguments that Viewlab generated count as the user's own. */
  function playWith(change: Choices): void {
    if (!chosenCall) return;
    const current = { ...choicesBehind(chosenCall), kept: setup.choices.kept };
    if (!current.recording) current.arguments = chosenCall.call.arguments ?? undefined;
    void playground.attempt(() => playground.choose({ ...current, ...change }));
  }

  function playArguments(edited: JsonObject): void {
    playWith({ arguments: edited, recording: undefined, kept: undefined });
  }
</script>

{#if chosenCall && tool}
  <section aria-label="Edit">
    <header>
      <Segments label="What to edit" options={parts} bind:value={() => part, (value) => (chosen = value)} />
      {#if part === "result" && chosenCall.result}
        <button class="link" onclick={() => playWith({ result: undefined })}>Call the tool instead</button>
      {:else if part === "result"}
        <p class="hint">A result that you play here is used instead of calling the tool.</p>
      {/if}
    </header>
    <!-- Each app and tool gets a new editor, so that Undo never brings back the text of another. -->
    {#key `${appNumber} ${tool.name}`}
      {#if part === "html" && view}
        <HtmlEdit {playground} view={setup.source?.kind === "html" ? setup.source : view} />
      {:else if part === "schema"}
        <div><JsonTree value={tool} /></div>
      {:else if part === "result"}
        <JsonEdit
          label="Result"
          id="{setup.id}:result of {tool.name}"
          value={chosenCall.result ?? lastResult ?? NO_RESULT}
          validate={asToolResult}
          verdict="It is a tool result."
          play={(result) => playWith({ result: CallToolResultSchema.parse(result) })}
        />
      {:else}
        <JsonEdit
          label="Arguments"
          id="{setup.id}:arguments of {tool.name}"
          value={chosenCall.call.arguments ?? {}}
          validate={againstInputSchema(tool.inputSchema)}
          lenient
          verdict="It fits the input schema."
          {trialCall}
          play={playArguments}
        />
      {/if}
    {/key}
  </section>
{:else}
  <p class="empty">Open a server or a View to edit what is played into it.</p>
{/if}

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 4px 12px;
    padding: 9px 12px;
    border-bottom: 1px solid var(--line);
    font-size: 12px;
  }
  section > :global(footer) {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    padding: 8px 12px;
    border-top: 1px solid var(--line);
  }
  div {
    padding: 10px 14px;
    overflow-y: auto;
  }
</style>
