<script lang="ts">
  import { X } from "lucide";
  import { messageAsSent } from "../../trace/elision";
  import { isReply, isRequest } from "../../trace/queries";
  import type { TraceEvent } from "../../trace/trace";
  import CopyButton from "../parts/CopyButton.svelte";
  import { formatBytes, formatMs } from "../parts/format";
  import IconButton from "../parts/IconButton.svelte";
  import JsonTree from "../parts/JsonTree.svelte";
  import type { Timeline } from "../state/timeline.svelte";
  import { meaningOf } from "./meanings";
  import { bytesOf, summaryOf } from "./summary";

  const { timeline, event }: { timeline: Timeline; event: TraceEvent } = $props();
  const { outline } = $derived(timeline.cursor);
  const summary = $derived(summaryOf(event, outline));
  const partner = $derived(timeline.cursor.length > 0 ? outline.partnerOf(event) : undefined);
  const meaning = $derived(meaningOf(event, partner));
  const message = $derived(event.kind === "message" ? event : undefined);
</script>

{#snippet body(sent: unknown)}
  <div class="facts">
    <span>Event {event.index}</span>
    {#if message}<span>{formatBytes(summary.bytes ?? bytesOf(sent))}</span>{/if}
    {#if message?.bytes}<span>shortened for saving</span>{/if}
    {#if message && partner}
      <button class="link" onclick={() => timeline.select(partner.index)}>
        {isReply(message) ? "Asked" : "Answered"}
        {formatMs(Math.abs(partner.atMs - event.atMs))}
        {isReply(message) ? "earlier" : "later"}
      </button>
    {:else if message && isRequest(message)}
      <span>No answer</span>
    {/if}
    <CopyButton text={() => (typeof sent === "string" ? sent : JSON.stringify(sent, null, 2))} />
  </div>
  {#key event}{#if sent !== undefined}<JsonTree value={sent} violations={summary.violations} />{/if}{/key}
{/snippet}

<article aria-label="Selected event">
  <header>
    <h2>{summary.title}</h2>
    {#if !timeline.saved}<IconButton icon={X} label="Deselect" onclick={() => timeline.goLive()} />{/if}
  </header>
  <p>
    {meaning.text}
    {#if meaning.link}
      <a href={meaning.link} target="_blank" rel="noreferrer">
        {meaning.link.includes("/draft/") ? "Draft spec" : "Spec"}
      </a>
    {/if}
  </p>
  {#if message?.elided}
    {#await messageAsSent(message, outline.events) then sent}{@render body(sent)}{/await}
  {:else}
    {@render body(message ? message.message : summary.payload)}
  {/if}
</article>

<style>
  article {
    padding: 4px 6px 12px 14px;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 32px;
  }
  h2 {
    margin: 0;
    font: 600 13px var(--mono);
    overflow-wrap: anywhere;
  }
  p {
    margin: 0 8px 4px 0;
    font-size: 13px;
  }
  .facts {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 14px;
    margin-bottom: 4px;
    color: var(--muted);
    font-size: 12px;

    :global(.button) {
      height: 26px;
      margin-left: auto;
      border: 0;
      font-size: 12px;
    }
  }
</style>
