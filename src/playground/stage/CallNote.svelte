<!-- Explains why the call was refused or failed, and offers to try again. -->
<script lang="ts">
  import { excerpt } from "../../values/excerpt";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import type { Playground } from "../state/playground.svelte";

  const MAX_CAUSE = 800;

  const { playground }: { playground: Playground } = $props();
  const { call, player } = $derived(playground.timeline);
  const text = $derived.by(() => {
    if (call.is === "refused")
      return `You did not allow the call, so ${player?.subject.tool.name} has not run.`;
    if (call.is !== "failed") return undefined;
    return `${call.result ? "The result is an error" : "The call failed"}: ${excerpt(call.cause, MAX_CAUSE)}`;
  });
</script>

{#if text}<ProblemNote problem={{ text, actions: { "Try again": () => playground.replay() } }} />{/if}
