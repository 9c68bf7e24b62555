<script lang="ts">
  import { Ban, Eject, FastForward, Pause, Play, RotateCcw, StepBack, StepForward } from "lucide";
  import { lastUpTo } from "../../trace/outline";
  import Icon from "../parts/Icon.svelte";
  import IconButton from "../parts/IconButton.svelte";
  import type { Workbench } from "../state/workbench.svelte";
  import Track from "./Track.svelte";

  const SPEEDS = [0.25, 1, 4, 32, 256];

  const { workbench }: { workbench: Workbench } = $props();
  const { deck } = $derived(workbench);
  const { player, playback, trail, visited, inPast } = $derived(deck);
  const streaming = $derived(playback.phase === "streaming");
  // A call that a model is still writing has no total yet.
  const total = $derived(Math.max(workbench.playing?.input.deltas ?? 0, playback.position));
  const toCome = $derived.by(() => {
    if (visited || !streaming || trail.length === 0) return 0;
    const streamed = trail.length - (trail.outline.written[0]?.index ?? trail.length);
    return Math.ceil(((total - playback.position) * (streamed + 3)) / (playback.position + 1));
  });
  const heights = $derived(
    (["reported", "content"] as const).map((name) =>
      lastUpTo(trail.outline.heights[name], trail.at)?.height.toFixed(),
    ),
  );
</script>

<fieldset aria-label="Playback" disabled={workbench.checking || (!workbench.selected && !visited)}>
  <div class="bar">
    <IconButton
      icon={RotateCcw}
      label="Replay"
      disabled={!workbench.selected}
      onclick={() => workbench.replay()}
    />
    <IconButton icon={StepBack} label="Step back" onclick={() => deck.step(-1)} />
    <button
      class="button primary"
      aria-label={deck.playing ? "Pause" : "Play"}
      onclick={() => (deck.playing ? deck.pause() : inPast || streaming ? deck.play() : workbench.replay())}
    >
      <Icon icon={deck.playing ? Pause : Play} />
    </button>
    <IconButton
      icon={StepForward}
      label="Step"
      disabled={!inPast && !streaming}
      onclick={() => deck.step(1)}
    />
    <IconButton
      icon={FastForward}
      label="Skip to the end"
      disabled={!!visited || !streaming || !!player?.subject.arrival}
      onclick={() => (deck.goLive(), player?.finish())}
    />
    <select
      class="button quiet"
      aria-label="Speed"
      bind:value={() => deck.speed, (speed) => deck.setSpeed(speed)}
    >
      {#each SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
    </select>
    {#if !visited}
      <span class="count" title="Deltas played">
        {inPast ? trail.written.deltas : playback.position}/{total}
      </span>
    {/if}
    <span class="legend">
      <span class="reported">reported {heights[0] ?? "–"}</span>
      <span class="content">real {heights[1] ?? "–"} px</span>
    </span>
    <button
      class="button quiet"
      disabled={!!visited || (!streaming && playback.phase !== "calling")}
      onclick={() => (deck.goLive(), player?.cancel())}
    >
      <Icon icon={Ban} /><span class="name">Cancel</span>
    </button>
    <button
      class="button quiet"
      disabled={!!visited || ["closing", "closed"].includes(playback.phase)}
      onclick={() => (deck.goLive(), player?.tearDown())}
    >
      <Icon icon={Eject} /><span class="name">Tear down</span>
    </button>
  </div>
  <div inert={workbench.checking}><Track {deck} {toCome} /></div>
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
    /* Out of sight, but still each button's name. */
    .name {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
  @container (width < 540px) {
    .legend > * {
      display: none;
    }
  }
</style>
