<script lang="ts">
  import type { CallState } from "../../host/call-state";
  import type { Phase } from "../../host/live-player";
  import { lastUpTo } from "../../trace/outline";
  import type { Playground } from "../state/playground.svelte";

  const CALL_STATES: Record<CallState["is"], string> = {
    streaming: "Streaming arguments",
    running: "Calling the tool",
    done: "Done",
    failed: "Failed",
    refused: "Refused",
    cancelled: "Cancelled",
  };
  /** While the View is being mounted or removed, its state is shown instead of the call's. */
  const VIEW_STATES: Partial<Record<Phase, string>> = {
    handshake: "Waiting for the handshake",
    closing: "Tearing down",
    closed: "Torn down",
  };
  const TAIL_CHARACTERS = 200;

  const { playground }: { playground: Playground } = $props();
  const { timeline, checking, selectedTool } = $derived(playground);
  const { cursor, playback, call, inPast } = $derived(timeline);
  const viewState = $derived(VIEW_STATES[playback.phase]);
  const tail = $derived(cursor.written.text.slice(-TAIL_CHARACTERS));
  const newest = $derived.by(() => {
    const event = cursor.outline.events[lastUpTo(cursor.outline.written, cursor.at)?.index ?? -1];
    return event?.kind === "delta" ? Math.min(event.text.length, tail.length) : 0;
  });
</script>

<div class="heading">
  <code>{timeline.saved ? (cursor.trace.tool ?? cursor.trace.scenario) : selectedTool?.tool.name}</code>
  <div class="tail" aria-hidden="true">
    {#if !checking}
      <span>{tail.slice(0, tail.length - newest)}<mark>{tail.slice(tail.length - newest)}</mark></span>
    {/if}
  </div>
  <span class={["phase", !inPast && !viewState && call.is]} role="status">
    {checking ? "Running checks" : inPast ? "Snapshot" : (viewState ?? CALL_STATES[call.is])}
  </span>
</div>

<style>
  .heading {
    display: flex;
    gap: 14px;
    padding: 9px 14px;
    border-bottom: 1px solid var(--line);
  }
  code {
    overflow: hidden;
    font: 600 13px / 20px var(--mono);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .phase {
    color: var(--muted);
    font-size: 13px;
    line-height: 20px;
    white-space: nowrap;
  }
  .phase::before {
    content: "";
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 6px;
    border-radius: 50%;
    background: var(--dot, var(--muted));
  }
  .streaming,
  .running {
    --dot: var(--accent);
  }
  .done {
    --dot: var(--good);
  }
  .failed,
  .refused {
    --dot: var(--bad);
  }
  /* Overflows to the left, so that the newest text stays in sight. */
  .tail {
    display: flex;
    flex: 1 1 0;
    justify-content: flex-end;
    overflow: hidden;
    color: var(--muted);
    font: 12px / 20px var(--mono);
    white-space: nowrap;

    span {
      margin-right: auto;
    }
  }
  mark {
    background: none;
    color: var(--model);
    font-weight: 700;
  }
</style>
