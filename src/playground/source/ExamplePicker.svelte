<script lang="ts">
  import { EXAMPLE_NAMES, EXAMPLES, exampleNamed } from "../../apps/examples";
  import { recordingNamesOf } from "../../targets/example-recordings";
  import { shippedRecordingOf } from "../../targets/target";
  import { jobFor } from "./jobs";
  import type { Playground } from "../state/playground.svelte";

  const { playground }: { playground: Playground } = $props();
  const { job } = $derived(playground);
  const shipped = $derived(job && shippedRecordingOf(job));
  const playing = $derived(job?.target.kind === "example" && shipped ? `${job.target.name}/${shipped}` : "");

  function play(path: string): void {
    const [name = "", recording] = path.split("/");
    void playground.open(() => jobFor({ kind: "example", name: exampleNamed(name), recording }));
  }
</script>

<select
  class="button"
  aria-label="Example"
  value={playing}
  onchange={({ currentTarget }) => play(currentTarget.value)}
>
  <option value="" hidden>Examples…</option>
  {#each EXAMPLE_NAMES as name (name)}
    {const { title } = $derived(EXAMPLES[name])}
    <optgroup label="{title}, synthesized recordings">
      {#each recordingNamesOf(name) as recording (recording)}
        <option value="{name}/{recording}">{title}: {recording.replaceAll("-", " ")}</option>
      {/each}
    </optgroup>
  {/each}
</select>
