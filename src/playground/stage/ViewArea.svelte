<!-- Where the View is mounted, or its snapshot shown. -->
<script lang="ts">
  import { haltOf } from "../../trace/queries";
  import Lazy from "../parts/Lazy.svelte";
  import type { Playground } from "../state/playground.svelte";

  /** A View that has not completed the handshake after this long probably never will. */
  const OVERDUE_MS = 3000;

  const { playground }: { playground: Playground } = $props();
  const { timeline, checking } = $derived(playground);
  const { inPast, cursor, player } = $derived(timeline);
  const phase = $derived(timeline.playback.phase);
  const loadFrame = () => import("./SnapshotFrame.svelte");
  let overdue = $state(false);

  const note = $derived.by(() => {
    if (checking) return undefined;
    if (inPast) return cursor.snapshot ? undefined : "At this moment there is no snapshot of the View yet.";
    if (phase === "closed")
      return (cursor.length > 0 && haltOf(cursor.trace)?.text) || "The View has been removed.";
    if (timeline.hang)
      return `${timeline.hang} If it is not paused in a debugger, press Replay to restart it.`;
    if (!player?.session.frame.proxy.element.isConnected && phase !== "done" && phase !== "handshake")
      return "This host mounts the View only once there is a result.";
    if (phase === "handshake" && overdue)
      return `The View has not completed the handshake, so it gets no data. ${
        player?.session.handshake.wasBegun
          ? "It has yet to send ui/notifications/initialized."
          : "Does it call app.connect()?"
      }`;
  });

  $effect(() => {
    overdue = false;
    const timer = player && setTimeout(() => (overdue = true), OVERDUE_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class={["window", { checking, past: inPast }]}>
  <div class="live" inert={inPast}>
    <div
      class="mount"
      bind:this={playground.container}
      bind:clientWidth={null, () => player?.session.context.measure()}
      bind:clientHeight={null, () => player?.session.context.measure()}
    ></div>
    <button class="button leave" onclick={() => player?.session.context.setDisplayMode("inline")}>
      Back to the chat
    </button>
  </div>
  {#if inPast && cursor.snapshot}<Lazy load={loadFrame} props={{ snapshot: cursor.snapshot }} />{/if}
  {#if note}<p class="empty">{note}</p>{/if}
</div>

<style>
  .window {
    overflow: hidden;
    border-radius: 0 0 11px 11px;
  }
  .checking {
    height: 420px;
    pointer-events: none;
  }
  /*
   * The live View is collapsed, not hidden, because a browser stops rendering a hidden frame, which would stop the
   * View.
   */
  .past > .live {
    height: 1px;
    margin-bottom: -1px;
    overflow: hidden;
    opacity: 0;
  }
  .leave {
    display: none;
    position: absolute;
    z-index: 1;
    bottom: 12px;
    left: 12px;
  }
  .window:not(.checking) .mount:global([data-display-mode]:not([data-display-mode="inline"])) {
    position: absolute;
    z-index: 1;
    inset: 0;
    background: var(--surface);

    &:global([data-display-mode="pip"]) {
      inset: auto 16px 16px auto;
      width: min(360px, 100% - 32px);
      height: 280px;
      box-shadow:
        0 0 0 1px var(--line),
        0 12px 28px rgb(0 0 0 / 20%);
    }
    & + .leave {
      display: block;
    }
  }
</style>
