<!-- Shows the name of the app on the stage, and lets the user switch to an example or to one of their own apps. -->
<script lang="ts">
  import { EXAMPLE_NAMES, EXAMPLES, exampleNamed } from "../../apps/examples";
  import { recordingNamesOf } from "../../targets/example-recordings";
  import type { Playground } from "../state/playground.svelte";
  import { hasInput, setupFor, type Setup } from "../state/setup";
  import { keptSetups } from "./kept-setups.svelte";
  import { nameOf } from "./names";
  import { openExample, openServed, openSetup } from "./open-setup";

  const SERVED = setupFor({ kind: "command" });

  const { playground }: { playground: Playground } = $props();
  const { setup, served, fileName } = $derived(playground);
  const own = $derived([
    ...(served ? [SERVED] : []),
    ...keptSetups.opened.filter((each) => each.id !== SERVED.id && !shippedIn(each)),
  ]);
  const current = $derived(shippedIn(setup) ?? (own.some(({ id }) => id === setup.id) ? setup.id : ""));

  /** Returns "example/recording" if the set-up plays a built-in recording, and undefined if it has the user's input. */
  function shippedIn({ source, choices }: Setup): string | undefined {
    if (source?.kind !== "example" || hasInput(choices)) return undefined;
    return `${source.name}/${source.recording ?? EXAMPLES[source.name].defaultRecording}`;
  }

  async function open(select: HTMLSelectElement): Promise<void> {
    const { value } = select;
    const listed = own.find(({ id }) => id === value);
    const [name = "", recording] = value.split("/");
    if (listed === SERVED) await openServed(playground);
    else if (listed) await openSetup(playground, (await keptSetups.find(value)) ?? listed);
    else await openExample(playground, exampleNamed(name), recording);
    // If the app could not be opened, the stage is unchanged, so the menu goes back to the current app.
    if (select.value === value) select.value = current;
  }
</script>

<select class="button" aria-label="App" value={current} onchange={({ currentTarget }) => open(currentTarget)}>
  <option value="" hidden>{fileName ?? "Examples…"}</option>
  {#if own.length > 0}
    <optgroup label="Yours">
      {#each own as each (each.id)}<option value={each.id}>{nameOf(each, served)}</option>{/each}
    </optgroup>
  {/if}
  {#each EXAMPLE_NAMES as name (name)}
    {const { title } = $derived(EXAMPLES[name])}
    <optgroup label="{title}, synthesized recordings">
      {#each recordingNamesOf(name) as recording (recording)}
        <option value="{name}/{recording}">{title}: {recording.replaceAll("-", " ")}</option>
      {/each}
    </optgroup>
  {/each}
</select>

<style>
  select {
    max-width: 280px;
  }
</style>
