<script lang="ts">
  import type { Phase } from "../../host/live-player";
  import { describeInput } from "../../report/report";
  import type { Workbench } from "../workbench.svelte";

  const PHASES: Record<Phase, string> = {
    handshake: "Waiting for the handshake",
    streaming: "Streaming arguments",
    calling: "Calling the tool",
    done: "Done",
    cancelled: "Cancelled",
    closing: "Tearing down",
    closed: "Torn down",
  };
  const TAIL_DELTAS = 40;
  const TAIL_CHARACTERS = 200;

  const { workbench }: { workbench: Workbench } = $props();
  const { selected, playing: planned, playback, checking, problem } = $derived(workbench);
  const written = $derived(
    planned?.call.deltas.slice(Math.max(0, playback.position - TAIL_DELTAS), playback.position) ?? [],
  );
</script>

<section aria-label="Stage">
  <div class="chat">
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
    <p class="user" hidden={!selected}>Show me what {selected?.tool.name} can do.</p>
    <div class="call" hidden={!selected}>
      <div class="heading">
        <code>{selected?.tool.name}</code>
        <span class="phase {playback.phase}" role="status">
          {checking ? "Running checks" : PHASES[playback.phase]}
        </span>
      </div>
      <div class="tail" aria-hidden="true">
        <span>
          {written
            .slice(0, -1)
            .map(({ text }) => text)
            .join("")
            .slice(-TAIL_CHARACTERS)}<mark>{written.at(-1)?.text.slice(-TAIL_CHARACTERS)}</mark>
        </span>
      </div>
      <div class={["window", { checking }]}>
        <div class="mount" bind:this={workbench.container}></div>
        <button class="button leave" onclick={() => workbench.player?.mount.setDisplayMode("inline")}>
          Back to the chat
        </button>
      </div>
      {#if playback.phase === "closed" && !checking}<p class="gone">The View has been removed.</p>{/if}
    </div>
    {#if planned}<p class="source">
        {describeInput({ ...planned.input, deltas: Math.max(planned.input.deltas, playback.position) })}
      </p>{/if}
  </div>
</section>

<style>
  section {
    position: relative;
    overflow-y: auto;
    padding: 20px clamp(8px, 2vw, 24px);
  }
  .chat {
    max-width: 722px;
    margin: auto;
  }
  .user,
  .problem {
    width: fit-content;
    margin: 0 0 16px auto;
    padding: 8px 14px;
    border-radius: 16px 16px 4px;
    background: var(--raised);
    overflow-wrap: anywhere;
  }
  .problem {
    margin-left: 0;
    border: 1px solid var(--bad);
    border-radius: 12px;
    background: var(--surface);
  }
  .call {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    box-shadow: 0 2px 12px rgb(0 0 0 / 5%);
  }
  .heading {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    padding: 10px 14px 2px;
  }
  code {
    font: 600 13px / 20px var(--mono);
  }
  .phase {
    color: var(--muted);
    font-size: 13px;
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
  .calling {
    --dot: var(--accent);
  }
  .done {
    --dot: var(--good);
  }
  /* Overflows to the left, so that the newest text stays in sight. */
  .tail {
    display: flex;
    justify-content: flex-end;
    height: 26px;
    margin: 0 14px;
    overflow: hidden;
    color: var(--muted);
    font: 12px / 20px var(--mono);
    white-space: nowrap;
  }
  .tail span {
    margin-right: auto;
  }
  mark {
    background: none;
    color: var(--model);
    font-weight: 700;
  }
  .window {
    border-top: 1px solid var(--line);
  }
  .window.checking {
    height: 360px;
    overflow: hidden;
    pointer-events: none;
  }
  .leave {
    display: none;
    position: absolute;
    top: 12px;
    right: 24px;
  }
  .window:not(.checking) .mount:global([data-display-mode]:not([data-display-mode="inline"])) {
    position: absolute;
    inset: 0;
    background: var(--surface);

    &:global([data-display-mode="pip"]) {
      inset: auto 16px 16px auto;
      width: 360px;
      height: 280px;
      box-shadow:
        0 0 0 1px var(--line),
        0 12px 28px rgb(0 0 0 / 20%);
    }
    & + .leave {
      display: block;
    }
  }
  .gone,
  .source {
    color: var(--muted);
    text-align: center;
  }
  .gone {
    margin: 40px;
  }
  .source {
    margin: 10px 0 0;
    font-size: 12px;
  }
</style>
