<script lang="ts">
  import { Ban, Eject, FastForward, Pause, Play, RotateCcw, StepBack, StepForward } from "lucide";
  import { lastUpTo } from "../../trace/outline";
  import Icon from "../parts/Icon.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import type { Playground } from "../state/playground.svelte";
  import Track from "./Track.svelte";

  const SPEEDS = [0.25, 1, 4, 32, 256];

  const { playground }: { playground: Playground } = $props();
  const { timeline } = $derived(playground);
  const { player, playback, cursor, saved, inPast } = $derived(timeline);
  const streaming = $derived(playback.phase === "streaming");
  // A call that a model is still writing has no total yet.
  const total = $derived(Math.max(playground.plannedCall?.input.deltas ?? 0, playback.position));
  const toCome = $derived.by(() => {
    if (saved || !streaming || cursor.length === 0) return 0;
    const streamed = cursor.length - (cursor.outline.written[0]?.index ?? cursor.length);
    return Math.ceil(((total - playback.position) * (streamed + 3)) / (playback.position + 1));
  });
  const heights = $derived(
    (["reported", "content"] as const).map((name) =>
      lastUpTo(cursor.outline.heights[name], cursor.at)?.height.toFixed(),
    ),
  );
</script>

<fieldset aria-label="Playback" disabled={playground.checking || (!playground.selectedTool && !saved)}>
  <div class="bar">
    <IconButton
      icon={RotateCcw}
      label="Replay"
      disabled={!playground.selectedTool}
      onclick={() => playground.replay()}
    />
    <IconButton icon={StepBack} label="Step back" onclick={() => timeline.step(-1)} />
    <button
      class="button primary"
      aria-label={timeline.playing ? "Pause" : "Play"}
      onclick={() =>
        timeline.playing ? timeline.pause() : inPast || streaming ? timeline.play() : playground.replay()}
    >
      <Icon icon={timeline.playing ? Pause : Play} />
    </button>
    <IconButton
      icon={StepForward}
      label="Step"
      disabled={!inPast && !streaming}
      onclick={() => timeline.step(1)}
    />
    <IconButton
      icon={FastForward}
      label="Skip to the end"
      disabled={!!saved || !streaming || !!player?.subject.arrival}
      onclick={() => (timeline.goLive(), player?.finish())}
    />
    <select
      class="button quiet"
      aria-label="Speed"
      bind:value={() => timeline.speed, (speed) => timeline.setSpeed(speed)}
    >
      {#each SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
    </select>
    {#if !saved}
      <span class="count" title="Deltas played">
        {inPast ? cursor.written.deltas : playback.position}/{total}
      </span>
    {/if}
    <span class="legend">
      <span class="reported">reported {heights[0] ?? "–"}</span>
      <span class="content">real {heights[1] ?? "–"} px</span>
    </span>
    <button
      class="button quiet"
      disabled={!!saved || (!streaming && playback.phase !== "calling")}
      onclick={() => (timeline.goLive(), player?.cancel())}
    >
      <Icon icon={Ban} /><span class="name">Cancel</span>
    </button>
    <button
      class="button quiet"
      disabled={!!saved || ["closing", "closed"].includes(playback.phase)}
      onclick={() => (timeline.goLive(), player?.tearDown())}
    >
      <Icon icon={Eject} /><span class="name">Tear down</span>
    </button>
  </div>
  <div inert={playground.checking}><Track {timeline} {toCome} /></div>
</fieldset>

<style>
  fieldset {
    container-type: inline-size;
    min-width: 0;
    margin: 0;
    padding: 6px clamp(8px, 1.4vw, 14px) 10px;
    border: 0;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 2px;
    margin-bottom: 8px;
  }
  .primary {
    width: 32px;
    padding: 0;
    border-radius: 50%;
  }
  .count,
  .legend {
    color: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .count {
    margin-left: 6px;
  }
  .legend {
    margin: 0 12px 0 auto;

    > ::before {
      content: "";
      display: inline-block;
      width: 12px;
      margin: 0 5px 0 10px;
      vertical-align: middle;
    }
  }
  .reported::before {
    height: 2px;
    background: var(--accent);
  }
  .content::before {
    height: 9px;
    background: color-mix(in srgb, var(--muted) 35%, transparent);
  }
  @container (width < 700px) {
    /* The text is visually hidden, but remains each button's accessible name. */
    .name {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  @container (width < 540px) {
    .legend {
      margin-right: 0;

      > * {
        display: none;
      }
    }
  }
</style>
