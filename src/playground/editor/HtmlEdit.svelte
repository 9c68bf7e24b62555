<script lang="ts">
  import { Download } from "lucide";
  import { randomId } from "../../values/random";
  import Icon from "../parts/Icon.svelte";
  import { saveFile } from "../parts/save-file";
  import { htmlJob } from "../source/jobs";
  import { keepDraft } from "../source/storage.svelte";
  import type { Playground } from "../state/playground.svelte";
  import Editor from "./Editor.svelte";

  const TYPING_PAUSE_MS = 400;

  const { playground, name, html }: { playground: Playground; name: string; html: string } = $props();
  /** What was typed runs ahead of what plays, and holds for as long as the job is that draft or its original. */
  let typed = $state.raw<{ draft: string; html: string; over?: object }>();
  const current = $derived(
    typed && (typed.draft === playground.job?.draft || typed.over === playground.job?.target)
      ? typed
      : undefined,
  );
  let timer: ReturnType<typeof setTimeout>;

  function onchange(edited: string): void {
    const { job } = playground;
    const draft = current?.draft ?? job?.draft ?? randomId();
    typed = { draft, html: edited, over: job?.target };
    void playground.attempt(() => keepDraft(draft, name, edited));
    clearTimeout(timer);
    timer = setTimeout(() => {
      const stillOpen = playground.job?.target === job?.target || playground.job?.draft === draft;
      if (stillOpen) void playground.reload({ ...htmlJob(name, edited, job), draft });
    }, TYPING_PAUSE_MS);
  }
</script>

<Editor value={current?.html ?? html} language="html" label="The View's HTML" {onchange} />
<footer>
  <p class="hint">
    It replays as you type. Edits are kept in this browser{playground.job?.relay ? ", not in the file" : ""}.
  </p>
  <button class="button" onclick={() => saveFile(name, current?.html ?? html)}>
    <Icon icon={Download} size={14} />Download
  </button>
</footer>
