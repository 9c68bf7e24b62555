<!-- A handle that resizes the container by its corner. Keyboard users have the same settings in the Host panel. -->
<script lang="ts">
  import type { Playground } from "../state/playground.svelte";

  const SMALLEST = { width: 200, height: 60 };
  /** A sideways drag is never perfectly level, so the height becomes fixed only after this many pixels up or down. */
  const SLACK = 16;

  const { playground }: { playground: Playground } = $props();
  let start: { x: number; y: number; width: number; height: number; fixes?: boolean } | undefined;

  function onpointerdown(event: PointerEvent & { currentTarget: Element }): void {
    const { clientWidth: width, clientHeight: height } = playground.container;
    start = { x: event.x, y: event.y, width, height };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onpointermove({ x, y }: PointerEvent): void {
    if (!start) return;
    start.fixes ||= Math.abs(y - start.y) > SLACK;
    // The container is centred, so both of its sides move.
    const width = Math.round(Math.max(SMALLEST.width, start.width + 2 * (x - start.x)));
    const height = Math.round(Math.max(SMALLEST.height, start.height + y - start.y));
    playground.setHost({ width, ...(start.fixes && { heights: { height } }) });
  }
</script>

<div
  aria-hidden="true"
  title="Drag to resize the container"
  {onpointerdown}
  {onpointermove}
  onlostpointercapture={() => (start = undefined)}
></div>

<style>
  div {
    float: right;
    width: 18px;
    height: 18px;
    margin: -13px -6px -5px 0;
    border: solid var(--muted);
    border-width: 0 2px 2px 0;
    border-radius: 0 0 15px;
    opacity: 0.5;
    cursor: nwse-resize;
    touch-action: none;
    translate: 0;
  }
  div:hover {
    border-color: var(--accent);
    opacity: 1;
  }
</style>
