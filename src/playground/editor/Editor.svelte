<!-- Wraps CodeMirror. `language`, `label` and `extensions` are read once. Only the user's edits call `onchange`. -->
<script lang="ts">
  import { Annotation, type Extension } from "@codemirror/state";
  import { EditorView } from "@codemirror/view";
  import { onMount } from "svelte";
  import { basics, type Language } from "./extensions";

  interface Props {
    value: string;
    language: Language;
    label: string;
    extensions?: Extension;
    onchange?(value: string): void;
  }

  const fromOutside = Annotation.define<true>();

  const { value, language, label, extensions = [], onchange }: Props = $props();
  let parent: HTMLElement;
  let view: EditorView | undefined;

  onMount(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      if (docChanged && !transactions[0]?.annotation(fromOutside)) onchange?.(state.doc.toString());
    });
    view = new EditorView({
      parent,
      doc: value,
      extensions: [extensions, basics(language, label), listener],
    });
    return () => view?.destroy();
  });

  $effect(() => {
    const { doc } = view?.state ?? {};
    if (value === doc?.toString()) return;
    view?.dispatch({
      changes: { from: 0, to: doc?.length, insert: value },
      annotations: fromOutside.of(true),
    });
  });
</script>

<div bind:this={parent}></div>

<style>
  div {
    height: 100%;
    min-height: 0;
    overflow: hidden;
  }
</style>
