<script lang="ts">
  const PATHS = {
    play: "M5 3.5v9l7.5-4.5z",
    pause: "M5.5 3.5v9M10.5 3.5v9",
    step: "M4 4v8l6-4zM12.5 3.5v9",
    replay: "M3 8a5 5 0 1 0 1.7-3.7M4 1.8v3h3",
    stop: "M4 4h8v8H4z",
    eject: "M4 9h8L8 3.5zM3.5 12.5h9",
    theme: "M13 9.5A5.5 5.5 0 1 1 6.5 3 4.5 4.5 0 0 0 13 9.5z",
  };

  const { name }: { name: keyof typeof PATHS } = $props();
</script>

<svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
