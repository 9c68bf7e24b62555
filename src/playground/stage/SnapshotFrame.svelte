<script lang="ts">
  import type { Snapshot } from "../../trace/snapshot";
  import { drawSnapshot, EMPTY_SNAPSHOT } from "./draw-snapshot";

  const { snapshot, title = "Snapshot of the View" }: { snapshot: Snapshot; title?: string } = $props();
  let frame = $state.raw<Document | null>();
  let room = $state<number>();
  const scale = $derived(Math.min(1, (room ?? Infinity) / snapshot.width));
  let drawn: Snapshot | undefined;

  $effect(() => {
    // Many events share one snapshot, which need not be drawn again.
    if (!frame || (snapshot.event === drawn?.event && snapshot.html === drawn.html)) return;
    drawSnapshot(frame, (drawn = snapshot));
  });
</script>

<div bind:clientWidth={room} style:height="{snapshot.height * scale}px">
  <!-- The frame shares the page's origin so that the page can draw into it. It must therefore never allow scripts. -->
  <iframe
    {title}
    sandbox="allow-same-origin"
    srcdoc={EMPTY_SNAPSHOT}
    width={snapshot.width}
    height={snapshot.height}
    style:scale
    class={{ dark: snapshot.colorScheme === "dark" }}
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
    background: #fff;
    color-scheme: light;
    transform-origin: 0 0;
  }
  /* The build turns light-dark() into variables, which follow the page's theme and not the snapshot's. */
  .dark {
    background: #191a1f;
    color-scheme: dark;
  }
</style>
