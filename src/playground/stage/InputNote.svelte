<!-- Where the call's input comes from, and the picker of the command's cases. -->
<script lang="ts">
  import type { PlannedCall } from "../../check/plan";
  import { describeInput } from "../../report/report";
  import { describePath } from "../../trace/action";
  import type { Playground } from "../state/playground.svelte";
  import { hasInput } from "../state/setup";

  const { playground, planned }: { playground: Playground; planned: PlannedCall } = $props();
  const { timeline, connection, setup } = $derived(playground);
  const { tool, input, result, steps } = $derived(planned);
  const cases = $derived(connection?.tools.find((each) => each.tool.name === tool.name)?.calls ?? []);
  const isReused = $derived(!result && !!timeline.player?.subject.result);
</script>

<div>
  {#if cases.length > 1 || cases[0]?.caseName}
    <select
      class="button"
      aria-label="Case"
      disabled={playground.checking}
      value={hasInput(setup.choices) ? -1 : (setup.choices.case ?? 0)}
      onchange={({ currentTarget }) => playground.choose({ case: Number(currentTarget.value) })}
    >
      <option value={-1} hidden>Your own input</option>
      {#each cases as { caseName }, index (index)}
        <option value={index}>{caseName ?? `Call ${index + 1}`}</option>
      {/each}
    </select>
  {/if}
  <p class="hint">
    {describeInput({ ...input, deltas: Math.max(input.deltas, timeline.playback.position) })}
  </p>
  {#if isReused}<p class="hint">This is the earlier call's result. Replay calls the tool again.</p>{/if}
  {#if steps?.length}<p class="hint">The checks continue with these steps: {describePath(steps)}.</p>{/if}
</div>

<style>
  div {
    display: grid;
    justify-items: center;
    gap: 4px;
    text-align: center;
  }
  select {
    max-width: 100%;
  }
</style>
