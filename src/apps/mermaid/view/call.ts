// The state of the tool call so far, and the user's edits to it. It uses no DOM, so it can be tested without one.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { THEMES, type Theme } from "../contract";
import { healSource } from "../heal-source";
import { sourceIn, sourceOf } from "../source";

export interface Call {
  phase: "waiting" | "streaming" | "written";
  title: string;
  theme: Theme;
  /** What the model wrote, healed if it is not finished. */
  original: string;
  edited?: string;
  /** The edit that Revert discarded. It is kept until the next edit, so that Revert can be undone. */
  reverted?: string;
  cancelled?: true;
  /** What an error result said. */
  failure?: string;
}

export const NO_CALL: Call = { phase: "waiting", title: "Diagram", theme: "default", original: "" };

export function currentSource({ edited, original }: Call): string {
  return edited ?? original;
}

export function withPartial(call: Call, partial: Record<string, unknown> = {}): Call {
  // A partial that arrives late must not replace the complete input.
  if (call.phase === "written") return call;
  return { phase: "streaming", ...read(partial), original: healSource(sourceOf(partial)) };
}

export function withInput(call: Call, input: Record<string, unknown> = {}): Call {
  const next: Call = { phase: "written", ...read(input), original: sourceOf(input) };
  const repeated = call.phase === "written" && call.original === next.original;
  return repeated ? { ...next, edited: call.edited, reverted: call.reverted } : next;
}

export function withResult(call: Call, { content, isError }: Partial<CallToolResult>): Call {
  const text = (content ?? []).flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
  const failure = isError ? text || "The tool failed." : undefined;
  // If the input never arrived, the result's text is the only complete copy of the source.
  const original = call.phase === "written" ? call.original : sourceIn(text) || call.original;
  return { ...call, phase: "written", original, failure, cancelled: undefined };
}

export function withCancellation(call: Call): Call {
  return { ...call, phase: "written", cancelled: true };
}

export function withEdit(call: Call, source: string): Call {
  return { ...call, edited: source === call.original ? undefined : source };
}

/** In a partial any field may be missing, half-written or of another type. */
function read({ title, theme }: Record<string, unknown>): Pick<Call, "title" | "theme"> {
  return {
    title: (typeof title === "string" && title.trim()) || NO_CALL.title,
    theme: THEMES.find((known) => known === theme) ?? "default",
  };
}
