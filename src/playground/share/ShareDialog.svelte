<script lang="ts">
  import { Download } from "lucide";
  import { fileNameFor, serialize, type Recording } from "../../recording/recording";
  import { withShortenedStrings } from "../../report/saved";
  import { loadExampleRecording } from "../../targets/example-recordings";
  import { caseIn } from "../../trace/saved-case";
  import { messageOf } from "../../values/error-message";
  import CopyButton from "../parts/CopyButton.svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Icon from "../parts/Icon.svelte";
  import { saveFile } from "../parts/save-file";
  import { LINK_KEY } from "../source/begin";
  import type { Playground } from "../state/playground.svelte";
  import type { SharedSetup } from "../state/setup";
  import { ciCommand } from "./ci-command";
  import { pack } from "./link";
  import { shareable } from "./shareable";
  import { sharedSetupOf } from "./shared-setup";

  const { playground, onclose }: { playground: Playground; onclose: () => void } = $props();
  const { connection, host, timeline, checker } = $derived(playground);
  const setup = $derived(sharedSetupOf(playground));

  async function linkTo(shared: SharedSetup): Promise<string> {
    if (!shared.source)
      throw new Error(
        "Only the viewlab command can reach this server, so a link cannot. Export a Trace instead.",
      );
    return `${location.origin}${location.pathname}#${LINK_KEY}=${await pack(await shareable(shared, connection))}`;
  }

  /** The command can name only an example's default recording, so any other is passed to it as a file. */
  async function forCommand(shared: SharedSetup): Promise<SharedSetup> {
    const { source, choices } = shared;
    if (source?.kind !== "example" || !source.recording || choices.arguments || choices.recording)
      return shareable(shared, connection);
    return {
      ...shared,
      choices: { ...choices, recording: await loadExampleRecording(source.name, source.recording) },
    };
  }

  let problem = $state<string>();

  async function save(name: string, value: unknown, indent?: number): Promise<void> {
    try {
      saveFile(name, JSON.stringify(await shareable(value, connection), null, indent));
    } catch (error) {
      problem = messageOf(error);
    }
  }

  function saveTrace(): void {
    const { trace } = timeline.cursor;
    void save(`${trace.tool ?? "viewlab"}.trace.json`, withShortenedStrings(trace));
  }

  const savedCase = $derived.by(() => {
    const { trace, length } = timeline.live;
    const played = length > 0 ? caseIn([trace], trace.tool ?? "") : undefined;
    const { answers, steps } = setup?.choices ?? {};
    return (
      played && { ...played, answers: answers ? { ...answers, ...played.answers } : played.answers, steps }
    );
  });

  function saveRecording(recording: Recording): void {
    saveFile(fileNameFor(recording.calls[0]?.name ?? ""), serialize(recording));
  }
</script>

{#snippet download(label: string, onclick: () => void, disabled = false)}
  <button class="button" {disabled} {onclick}><Icon icon={Download} size={14} />{label}</button>
{/snippet}

<Dialog title="Share" {onclose}>
  {#if setup}
    <section>
      <h3>A link to this set-up</h3>
      {#await linkTo(setup) then link}
        <div>
          <input class="field" readonly aria-label="Link" value={link} />
          <CopyButton text={() => link} label="Copy link" />
        </div>
        <p class="hint">
          It holds the View or the server's address, the input and the host's settings, and no headers or
          keys.
        </p>
      {:catch error}
        <p class="hint">{messageOf(error)}</p>
      {/await}
    </section>
    {#await forCommand(setup) then checked}
      {const command = $derived(ciCommand(checked, checker.allHosts ? "all" : host.profile))}
      {const { source } = $derived(checked)}
      {const { recording, answers, steps } = $derived(checked.choices)}
      <section>
        <h3>The same checks in CI</h3>
        <textarea class="field" readonly rows="3" aria-label="CI command" value={command}></textarea>
        <div>
          <CopyButton text={() => command} label="Copy as CI command" />
          {#if source?.kind === "html" && playground.setup.source?.kind === "html"}
            {@render download("Its View", () => saveFile(source.name, source.html))}
          {/if}
          {#if recording}{@render download("Its recording", () => saveRecording(recording))}{/if}
        </div>
        {#if answers ?? steps}
          <p class="hint">
            The command has no option for answers or steps. Save the case below, and name it in the config.
          </p>
        {/if}
      </section>
    {/await}
  {/if}
  <section>
    <h3>What happened</h3>
    <div>
      {@render download("Export Trace", saveTrace, timeline.cursor.length === 0)}
      {@render download("Save as a case", () => save(`${savedCase?.tool}.json`, savedCase, 2), !savedCase)}
      {@render download("Export Report", () => save("report.json", checker.report), !checker.report)}
    </div>
    {#if problem}<p class="hint" role="alert">{problem}</p>{/if}
    <p class="hint">
      Each of these files holds the tool's arguments and results. Drop one on any Viewlab page to open it.
      Name a case's file in the config's <code>cases</code>, and a check needs no backend.
    </p>
  </section>
</Dialog>

<style>
  section {
    display: grid;
    gap: 6px;
  }
  section + section {
    margin-top: 18px;
  }
  h3 {
    margin: 0;
    font-size: 13px;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  input {
    flex: 1;
  }
</style>
