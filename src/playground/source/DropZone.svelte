<!-- Takes files and text that are dropped or pasted anywhere but into a field. -->
<script lang="ts">
  import type { Playground } from "../state/playground.svelte";

  const { playground }: { playground: Playground } = $props();
  let dragging = $state(false);

  function receive(event: Event, data: DataTransfer | null): void {
    dragging = false;
    const files = [...(data?.files ?? [])];
    const intoField =
      event.target instanceof Element && event.target.closest("input, textarea, [contenteditable]");
    const text = intoField ? undefined : data?.getData("text/plain");
    if (event.defaultPrevented || (files.length === 0 && !text)) return;
    event.preventDefault();
    void playground.attempt(async () => {
      const { openFiles, openText } = await import("./open-files");
      await (files.length > 0 ? openFiles(playground, files) : openText(playground, text ?? ""));
    });
  }
</script>

<svelte:document
  onpaste={(event) => receive(event, event.clipboardData)}
  ondrop={(event) => receive(event, event.dataTransfer)}
  ondragover={(event) => event.preventDefault()}
  ondragenter={({ dataTransfer }) => (dragging = !!dataTransfer?.types.includes("Files"))}
/>

<!-- The overlay also covers the View, whose frame would otherwise receive the drop. -->
{#if dragging}
  <div role="presentation" ondragleave={() => (dragging = false)}>
    Drop a View, a stream, a case, a Trace or a Report
  </div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 9;
    inset: 0;
    display: grid;
    place-items: center;
    outline: 2px dashed var(--accent);
    outline-offset: -12px;
    background: color-mix(in srgb, var(--chosen) 90%, transparent);
    font-size: 20px;
    font-weight: 600;
  }
</style>
