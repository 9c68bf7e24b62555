// What the tutorial adds to the playground's editor.
import { css } from "@codemirror/lang-css";
import { Chunk, unifiedMergeView } from "@codemirror/merge";
import { EditorState, Text, type Extension } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

const diffTheme = EditorView.theme({
  "&.cm-merge-b .cm-changedLine, .cm-inlineChangedLine": { background: "var(--good-wash)" },
  ".cm-deletedChunk": { background: "var(--bad-wash)" },
  ".cm-deletedChunk del": { textDecoration: "line-through var(--bad)" },
  ".cm-collapsedLines::before, .cm-collapsedLines::after": { display: "none" },
  ".cm-collapsedLines": { background: "var(--page) !important", color: "var(--muted) !important" },
});

/** Shows the document as a change to `original`. */
export function diffFrom(original: string): Extension {
  const options = { mergeControls: false, highlightChanges: false, collapseUnchanged: { margin: 3 } };
  return [unifiedMergeView({ original, ...options }), EditorState.readOnly.of(true), diffTheme];
}

export function grammarFor(file: string): Extension {
  return file.endsWith(".css") ? css() : [];
}

/** Calls `use` with the editor once it can accept a transaction. */
export function whenReady(use: (view: EditorView) => void): Extension {
  return ViewPlugin.define((view) => (queueMicrotask(() => use(view)), {}));
}

/** The position at which the text first differs from the solution, which is where the learner has to edit. */
export function firstDifference(text: string, solution: string): number {
  return Chunk.build(Text.of(text.split("\n")), Text.of(solution.split("\n")))[0]?.fromA ?? 0;
}

export function reveal(view: EditorView, from: number, length = 0): void {
  const anchor = Math.min(from, view.state.doc.length);
  const effects = EditorView.scrollIntoView(anchor, { y: "center" });
  view.dispatch({ selection: { anchor, head: anchor + length }, effects });
}
