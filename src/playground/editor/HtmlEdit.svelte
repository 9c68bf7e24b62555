<script lang="ts">
  import { Download } from "lucide";
  import { randomId } from "../../values/random";
  import Icon from "../parts/Icon.svelte";
  import { saveFile } from "../parts/save-file";
  import { htmlJob } from "../source/jobs";
  import { keepDraft } from "../source/storage.svelte";
  import type { Workbench } from "../state/workbench.svelte";
  import Editor from "./Editor.svelte";

  const TYPING_PAUSE_MS = 400;

  const { workbench, name, html }: { workbench: Workbench; name: string; html: string } = $props();
  /** What was typed runs ahead of what plays, and holds for as long as the job is that draft or its original. */
  let typed = $state.raw<{ draft: string; html: string; over?: object }>();
  const current = $derived(
    typed && (typed.draft === workbench.job?.draft || typed.over === workbench.job?.target)
      ? typed
      : undefined,
  );
  let timer: ReturnType<typeof setTimeout>;

  function onchange(edited: string): void {
    const { job } = workbench;
    const draft = current?.draft ?? job?.draft ?? randomId();
    typed = { draft, html: edited, over: job?.target };
    void workbench.attempt(() => keepDraft(draft, name, edited));
    clearTimeout(timer);
    timer = setTimeout(() => {
      const stillOpen = workbench.job?.target === job?.target || workbench.job?.draft === draft;
      if (stillOpen) void workbench.reload({ ...htmlJob(name, edited, job), draft });
    }, TYPING_PAUSE_MS);
  }
</script>

<Editor value={current?.html ?? html} language="html" label="The View's HTML" {onchange} />
<footer>
  <p class="hint">
    It replays as you type. Edits are kept in this browser{workbench.job?.relay ? ", not in the file" : ""}.
  </p>
  <button class="button" onclick={() => saveFile(name, current?.html ?? html)}>
    <Icon icon={Download} size={14} />Download
  </button>
</footer>
