<script lang="ts">
  import type { Still } from "../../trace/snapshot";
  import { drawStill, EMPTY_STILL } from "./draw-still";

  const { still, title = "Snapshot of the View" }: { still: Still; title?: string } = $props();
  let frame = $state.raw<Document | null>();
  let room = $state<number>();
  const scale = $derived(Math.min(1, (room ?? Infinity) / still.width));
  let drawn: Still | undefined;

  $effect(() => {
    // Many moments share one snapshot.
    if (!frame || (still.event === drawn?.event && still.html === drawn.html)) return;
    drawStill(frame, (drawn = still));
  });
</script>

<div bind:clientWidth={room} style:height="{still.height * scale}px">
  <!-- With the page's origin, so that the page can draw in it, and so on no account with scripts. -->
  <iframe
    {title}
    sandbox="allow-same-origin"
    srcdoc={EMPTY_STILL}
    width={still.width}
    height={still.height}
    style:scale
    style:color-scheme={still.colorScheme}
    onload={({ currentTarget }) => (frame = (currentTarget as HTMLIFrameElement).contentDocument)}
  ></iframe>
</div>

<style>
  div {
    overflow: hidden;
  }
  iframe {
    display: block;
    margin: auto;
    border: 0;
    background: light-dark(#fff, #191a1f);
    transform-origin: 0 0;
  }
</style>
