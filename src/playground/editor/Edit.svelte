<script lang="ts">
  import type { CallToolResult } from "@modelcontextprotocol/client";
  import { CallToolResultSchema } from "@modelcontextprotocol/core";
  import type { JsonObject } from "../../values/json";
  import JsonTree from "../parts/JsonTree.svelte";
  import Segments from "../parts/Segments.svelte";
  import type { Playground } from "../state/playground.svelte";
  import HtmlEdit from "./HtmlEdit.svelte";
  import { againstInputSchema, asToolResult } from "./json-issues";
  import JsonEdit from "./JsonEdit.svelte";

  const NO_RESULT = { content: [{ type: "text", text: "" }], structuredContent: {} };

  const { playground }: { playground: Playground } = $props();
  const { job, plannedCall, timeline } = $derived(playground);
  const view = $derived(job?.target.kind === "html" ? job.target : undefined);
  const parts = $derived({
    ...(view && { html: "HTML" }),
    arguments: "Arguments",
    result: "Result",
    schema: "Tool",
  });
  let chosen = $state<"html" | "arguments" | "result" | "schema">("html");
  const part = $derived(chosen in parts ? chosen : "arguments");
  /** The tool's own result is a start for editing. */
  const lastResult = $derived(timeline.playback.phase === "done" ? timeline.player?.result : undefined);

  function playArguments(edited: JsonObject): void {
    void playground.attempt(() => playground.choose({ arguments: edited, result: plannedCall?.result }));
  }

  function playResult(result: CallToolResult | undefined): void {
    if (!plannedCall) return;
    const { origin, timing } = plannedCall.input;
    const input =
      plannedCall.input.source !== "recording"
        ? { arguments: plannedCall.call.arguments ?? undefined }
        : { recording: { version: 1 as const, origin, timing, calls: [plannedCall.call] } };
    void playground.attempt(() => playground.choose({ ...input, result }));
  }
</script>

{#if plannedCall}
  {const { tool } = $derived(plannedCall)}
  <section aria-label="Edit">
    <header>
      <Segments label="What to edit" options={parts} bind:value={() => part, (value) => (chosen = value)} />
      {#if part === "result" && plannedCall.result}
        <button class="link" onclick={() => playResult(undefined)}>Call the tool instead</button>
      {:else if part === "result"}
        <p class="hint">Played in place of calling the tool.</p>
      {/if}
    </header>
    {#if part === "html" && view}
      <HtmlEdit {playground} name={view.name} html={view.html} />
    {:else if part === "schema"}
      <div><JsonTree value={tool} /></div>
    {:else if part === "result"}
      <JsonEdit
        label="Result"
        id="result of {tool.name}"
        value={plannedCall.result ?? lastResult ?? NO_RESULT}
        validate={asToolResult}
        play={(result) => playResult(CallToolResultSchema.parse(result))}
      />
    {:else}
      <JsonEdit
        label="Arguments"
        id="arguments of {tool.name}"
        value={plannedCall.call.arguments ?? {}}
        validate={againstInputSchema(tool.inputSchema)}
        lenient
        play={playArguments}
      />
    {/if}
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
