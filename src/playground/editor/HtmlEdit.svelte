<script lang="ts">
  import { Download } from "lucide";
  import { randomId } from "../../values/random";
  import Icon from "../parts/Icon.svelte";
  import { saveFile } from "../parts/save-file";
  import { choicesBehind } from "../state/planning";
  import type { Playground } from "../state/playground.svelte";
  import { isWrittenHere, writtenId, type Setup, type Source } from "../state/setup";
  import Editor from "./Editor.svelte";

  const TYPING_PAUSE_MS = 400;

  const { playground, view }: { playground: Playground; view: Extract<Source, { kind: "html" }> } = $props();
  let timer: ReturnType<typeof setTimeout>;

  /**
   * Returns the set-up to edit. The first edit copies the set-up with all its input under a new id, so that a new
   * version of the file cannot overwrite the edits.
   */
  function editable(): Setup {
    const { setup, chosenCall, job } = playground;
    if (isWrittenHere(setup) || !chosenCall) return setup;
    const tool = setup.choices.tool ?? job?.choices.tool;
    const choices = { ...choicesBehind(chosenCall), tool, kept: setup.choices.kept };
    return { ...setup, id: writtenId(randomId()), choices };
  }

  function onchange(html: string): void {
    const { appNumber } = playground;
    playground.setup = { ...editable(), source: { ...view, html } };
    clearTimeout(timer);
    timer = setTimeout(() => appNumber === playground.appNumber && playground.reload(), TYPING_PAUSE_MS);
  }
</script>

<Editor value={view.html} language="html" label="The View's HTML" {onchange} />
<footer>
  <p class="hint">
    It replays as you type. Edits are kept in this browser{playground.job?.relay ? ", not in the file" : ""}.
  </p>
  <button class="button" onclick={() => saveFile(view.name, view.html)}>
    <Icon icon={Download} size={14} />Download
  </button>
</footer>
