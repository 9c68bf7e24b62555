<script lang="ts">
  import { evenly } from "../../scenarios/shapes";
  import { lastUpTo, type Height } from "../../trace/outline";
  import type { Timeline } from "../state/timeline.svelte";
  import { Scale } from "./scale";

  const MAX_MARKS = 400;
  const JUMPS = 10;

  /** `toCome` estimates how many more events the rest of the stream will produce. */
  const { timeline, toCome }: { timeline: Timeline; toCome: number } = $props();
  const { cursor } = $derived(timeline);
  const { outline, length, at } = $derived(cursor);
  const scale = $derived(new Scale(outline.phases, length + toCome));
  const end = $derived(toCome > 0 ? scale.placeOf(length - 1) : 1);
  const marks = $derived(length > 0 ? evenly(outline.troubles, MAX_MARKS) : []);
  const plot = $derived.by(() => {
    if (length === 0) return [];
    const series = [outline.heights.content, outline.heights.reported].map((points) =>
      evenly(points, MAX_MARKS),
    );
    const tallest = Math.max(1, ...series.flat().map(({ height }) => height));
    const stairs = (points: Height[]): string =>
      points
        .map(({ index, height }, position) => {
          const x = scale.placeOf(index);
          return `${position === 0 ? `M${x} 1` : `H${x}`}V${1 - Math.max(0, height) / tallest}`;
        })
        .join("") + (points.length > 0 ? `H${end}` : "");
    return series.map(stairs);
  });

  function scrub({ x, currentTarget }: PointerEvent & { currentTarget: Element }): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    timeline.select(scale.indexAt((x - left) / width));
  }

  function onkeydown(event: KeyboardEvent): void {
    const jump = Math.ceil(length / JUMPS);
    const action = {
      ArrowLeft: () => timeline.step(-1),
      ArrowRight: () => timeline.step(1),
      PageUp: () => timeline.select(at - jump),
      PageDown: () => timeline.select(at + jump),
      Home: () => timeline.select(0),
      End: () => (timeline.saved ? timeline.select(length) : timeline.goLive()),
      " ": () => (timeline.playing ? timeline.pause() : timeline.play()),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }
</script>

<div
  class="track"
  role="slider"
  tabindex="0"
  aria-label="Timeline"
  aria-valuemin={0}
  aria-valuemax={Math.max(0, length - 1)}
  aria-valuenow={Math.max(0, at)}
  aria-valuetext="Event {at} of {length - 1}, {lastUpTo(outline.phases, at)?.name}"
  onpointerdown={(event) => (event.currentTarget.setPointerCapture(event.pointerId), scrub(event))}
  onpointermove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)}
  {onkeydown}
>
  {#each scale.spans as { name, first, left, width } (first)}
    <div class="span {name}" style:left="{left * 100}%" style:width="{width * 100}%" title={name}>{name}</div>
  {/each}
  <svg viewBox="0 0 1 1" preserveAspectRatio="none">
    <path class="content" d={plot[0] && `${plot[0]}V1`} />
    <path class="reported" d={plot[1]} />
  </svg>
  {#each marks as { index } (index)}<i style:left="{scale.placeOf(index) * 100}%"></i>{/each}
  <div class="to-come" style:left="{end * 100}%"></div>
  {#if length > 0}<b style:left="{(timeline.inPast ? scale.placeOf(at) : end) * 100}%"></b>{/if}
</div>

<style>
  .track {
    position: relative;
    height: 54px;
    border-radius: 6px;
    outline-offset: 2px;
    background: var(--page);
    cursor: col-resize;
    touch-action: none;
    user-select: none;

    > * {
      position: absolute;
    }
  }
  .span {
    height: 100%;
    padding: 3px 0 0 5px;
    overflow: hidden;
    border-top: 3px solid var(--phase);
    border-right: 2px solid var(--surface);
    background: color-mix(in srgb, var(--phase) 7%, var(--surface));
    color: var(--phase);
    font-size: 11px;
    font-weight: 600;
    line-height: 13px;
    text-overflow: ellipsis;
  }
  .discovery {
    --phase: var(--server);
  }
  .initialize {
    --phase: var(--view);
  }
  .streaming {
    --phase: var(--model);
  }
  .interactive {
    --phase: var(--good);
  }
  .teardown {
    --phase: var(--warn);
  }
  svg {
    bottom: 0;
    width: 100%;
    height: 30px;
    overflow: visible;
    pointer-events: none;
  }
  path {
    vector-effect: non-scaling-stroke;
  }
  .content {
    fill: color-mix(in srgb, var(--muted) 28%, transparent);
  }
  .reported {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
  }
  i {
    bottom: -3px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--bad);
    translate: -50%;
  }
  .to-come {
    top: 22px;
    right: 0;
    bottom: 0;
    background: repeating-linear-gradient(-45deg, transparent 0 5px, var(--faint-line) 5px 7px);
  }
  b {
    top: -3px;
    bottom: -3px;
    width: 3px;
    border-radius: 2px;
    background: var(--text);
    box-shadow: 0 0 0 1px var(--surface);
    translate: -50%;
  }
  @media (width < 860px) {
    .track {
      height: 40px;
    }
    .span {
      padding-left: 2px;
      font-size: 9px;
    }
    svg {
      height: 18px;
    }
  }
</style>
