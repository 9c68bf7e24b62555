<script lang="ts">
  import Icon from "../Icon.svelte";
  import type { Workbench } from "../workbench.svelte";

  const SPEEDS = [0.25, 1, 4, 32, 256];

  const { workbench }: { workbench: Workbench } = $props();
  const { player, playback, selected, checking } = $derived(workbench);
  // A call that a model is still writing has no total yet.
  const total = $derived(Math.max(workbench.playing?.input.deltas ?? 0, playback.position));
  const streaming = $derived(playback.phase === "streaming");

  const main = $derived.by(() => {
    if (!streaming) return { label: "Replay", icon: "replay", act: () => workbench.replay() } as const;
    if (playback.playing) return { label: "Pause", icon: "pause", act: () => player?.pause() } as const;
    return { label: "Play", icon: "play", act: () => player?.play() } as const;
  });
</script>

<fieldset aria-label="Playback" disabled={!selected || !!checking}>
  <button class="button main" onclick={main.act}><Icon name={main.icon} /><span>{main.label}</span></button>
  <button class="button" disabled={!streaming} onclick={() => player?.step()}>
    <Icon name="step" /><span>Step</span>
  </button>
  <progress aria-label="Deltas played" value={playback.position} max={total || 1}></progress>
  <span class="count">{playback.position}/{total}</span>
  <select
    class="button"
    aria-label="Speed"
    bind:value={() => workbench.speed, (speed) => workbench.setSpeed(speed)}
  >
    {#each SPEEDS as speed (speed)}<option value={speed}>{speed}×</option>{/each}
  </select>
  <button
    class="button"
    disabled={!streaming && playback.phase !== "calling"}
    onclick={() => player?.cancel()}
  >
    <Icon name="stop" /><span>Cancel</span>
  </button>
  <button
    class="button"
    disabled={["closing", "closed"].includes(playback.phase)}
    onclick={() => player?.tearDown()}
  >
    <Icon name="eject" /><span>Tear down</span>
  </button>
</fieldset>

<style>
  fieldset {
    container-type: inline-size;
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
    margin: 0;
    padding: 10px clamp(8px, 2vw, 16px);
    border: 0;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .main span {
    min-width: 3.2em;
    text-align: left;
  }
  select {
    padding: 0 4px;
  }
  progress {
    flex: 1;
    min-width: 0;
    height: 4px;
    border: 0;
    border-radius: 2px;
    appearance: none;
    background: var(--raised);
    overflow: hidden;
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
  .count {
    color: var(--muted);
    font: 12px var(--mono);
  }
  @container (width < 580px) {
    button {
      padding: 0 8px;
    }
    /* Out of sight, but still each button's name. */
    button span {
      position: absolute;
      clip-path: inset(50%);
      width: 1px;
      overflow: hidden;
    }
  }
</style>
