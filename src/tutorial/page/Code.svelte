<!-- One lesson's files. Each editor stays mounted, so that its Undo can take back a reset or an applied solution. -->
<script lang="ts">
  import type { EditorView } from "@codemirror/view";
  import { Download, Undo2 } from "lucide";
  import Editor from "../../playground/editor/Editor.svelte";
  import IconButton from "../../playground/parts/IconButton.svelte";
  import { saveFile } from "../../playground/parts/save-file";
  import Segments from "../../playground/parts/Segments.svelte";
  import { viewOf } from "../project";
  import type { Course } from "./course.svelte";
  import type { Panes } from "./panes.svelte";
  import { diffFrom, firstDifference, grammarFor, reveal, whenReady } from "./editing";

  const { course, panes }: { course: Course; panes: Panes } = $props();
  const { lesson, files, edits } = $derived(course);
  const { focus, solution } = $derived(lesson);
  const names = $derived(Object.keys(lesson.files));
  const views: Record<string, EditorView> = {};
  const languageOf = (name: string) => (name.endsWith(".json") ? "json" : "html");

  function ready(name: string, view: EditorView): void {
    views[name] = view;
    if (name === focus && solution) reveal(view, firstDifference(files[name] ?? "", solution));
  }

  function useSolution(text: string): void {
    course.edit(focus, text, { typed: false });
    panes.showsSolution = false;
    requestAnimationFrame(() => views[focus]?.focus());
  }

  $effect(() => {
    const { file, word } = panes.place;
    const view = views[file];
    const from = word ? (view?.state.doc.toString().indexOf(word) ?? -1) : -1;
    if (!view || from < 0) return;
    reveal(view, from, word?.length);
    view.focus();
  });
</script>

<section aria-label="Code">
  <div class="bar">
    {#if panes.showsSolution && solution}
      <b>The solution</b>
      <button class="button" onclick={() => (panes.showsSolution = false)}>Back to mine</button>
      <button class="button primary" onclick={() => useSolution(solution)}>Use it</button>
    {:else}
      <div class="files">
        <Segments
          label="File"
          options={Object.fromEntries(names.map((name) => [name, name]))}
          bind:value={() => panes.place.file, (name) => panes.showFile(name)}
        />
      </div>
      <IconButton
        icon={Undo2}
        label="Start this lesson over"
        disabled={Object.keys(edits).length === 0 && !course.isDone(lesson)}
        onclick={() => course.reset()}
      />
      <IconButton
        icon={Download}
        label="Download the View as one file"
        onclick={() => saveFile("daytrip.html", viewOf(files))}
      />
    {/if}
  </div>
  {#if course.unsaved}<p role="alert">
      This browser is not storing your edits. A reload will lose them.
    </p>{/if}
  {#each names as name (name)}
    <div class="editor" hidden={panes.showsSolution || name !== panes.place.file}>
      <Editor
        value={files[name] ?? ""}
        language={languageOf(name)}
        label={name}
        extensions={[grammarFor(name), whenReady((view) => ready(name, view))]}
        onchange={(text) => course.edit(name, text, { typed: true })}
      />
    </div>
  {/each}
  {#if panes.showsSolution && solution}
    <div class="editor">
      <Editor
        value={solution}
        language={languageOf(focus)}
        label="The solution, as changes to your file"
        extensions={diffFrom(files[focus] ?? "")}
      />
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 4px;
    padding: 6px 8px;
    border-bottom: 1px solid var(--line);
  }
  b {
    flex: 1;
    margin-left: 6px;
    font-size: 13px;
  }
  .files {
    display: flex;
    flex: 1;
    overflow-x: auto;
  }
  p {
    margin: 0;
    padding: 6px 14px;
    background: var(--warn-wash);
    font-size: 13px;
  }
  .editor {
    flex: 1;
    min-height: 0;
  }
</style>
