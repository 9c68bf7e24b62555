import { autocompletion, closeBrackets, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { html } from "@codemirror/lang-html";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export type Language = "html" | "json";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName, tags.number, tags.bool, tags.null], color: "var(--accent)" },
  { tag: [tags.string, tags.attributeValue, tags.regexp], color: "var(--server)" },
  { tag: [tags.propertyName, tags.attributeName], color: "var(--model)" },
  { tag: [tags.comment, tags.documentMeta], color: "var(--muted)", fontStyle: "italic" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--text)", outline: "none" },
  ".cm-gutters": { border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "34px", paddingRight: "8px" },
  ".cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLineGutter": { background: "var(--chosen)" },
  ".cm-tooltip": { border: "1px solid var(--line)", borderRadius: "6px", background: "var(--surface)" },
});

/** The extensions that every editor has. Tab is not bound, so that it still moves the focus. */
export function basics(language: Language, label: string): Extension {
  return [
    { html, json }[language](),
    lineNumbers(),
    highlightActiveLineGutter(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ activateOnTyping: false }),
    keymap.of([...completionKeymap, ...defaultKeymap, ...historyKeymap]),
    syntaxHighlighting(colours),
    theme,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
