// A Trace as compact text, for a terminal or a coding agent.
import { describeEvent } from "../trace/describe-event";
import { Outline } from "../trace/outline";
import { isPartial, isReply, methodOf } from "../trace/queries";
import type { TraceEvent } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import { dig, listAt, stringAt } from "../values/json";
import type { TraceFile } from "./saved";
import { inert } from "./terminal";

const DETAIL_LENGTH = 200;
const HIDDEN_KINDS: TraceEvent["kind"][] = ["snapshot", "delta", "picture-summary", "explored"];

export function formatTrace({ scenario, tool, events, findings = [] }: TraceFile): string {
  const outline = new Outline(events);
  const findingsAt = (index?: number): string[] =>
    findings
      .filter(({ event }) => event === index)
      .flatMap(({ rule, level, message }) =>
        `${level} ${rule}: ${message}`.split("\n").map((line) => `      ! ${line}`),
      );
  const listed = events.filter(
    (event) =>
      findingsAt(event.index).length > 0 || !(HIDDEN_KINDS.includes(event.kind) || isSandboxMessage(event)),
  );

  const lines = [
    `${[tool, `scenario "${scenario}"`].filter(Boolean).join(", ")}. Each line: event, View time, what happened.`,
    ...findingsAt(undefined),
  ];
  let skipped = 0;
  for (const [position, event] of listed.entries()) {
    // Of consecutive partials only the last is printed, since it is the one that the following events react to.
    if (isPartial(event) && isPartial(listed[position + 1]) && findingsAt(event.index).length === 0) {
      skipped++;
      continue;
    }
    if (skipped > 0) lines.push(`      ${skipped} earlier ${skipped === 1 ? "partial" : "partials"}`);
    skipped = 0;
    lines.push(
      `${String(event.index).padStart(4)}  ${event.viewMs} ms  ${lineOf(event, outline)}`,
      ...findingsAt(event.index),
    );
  }
  return lines.map((line) => `${inert(line)}\n`).join("");
}

function isSandboxMessage(event: TraceEvent): boolean {
  return event.kind === "message" && !!methodOf(event)?.includes("/sandbox-");
}

function lineOf(event: TraceEvent, outline: Outline): string {
  if (event.kind === "picture") {
    const texts = listAt(event.picture, "nodes").flatMap((node) => stringAt(node, "text") || []);
    return `shows (${event.label}, ${dig(event.picture, "frameHeight")} px): ${excerpt(texts.join(" | "), 2 * DETAIL_LENGTH) || "no text"}`;
  }
  const request = event.kind === "message" && isReply(event) ? outline.partnerOf(event) : undefined;
  const [title, detail] = describeEvent(event, request);
  const route = event.kind === "message" ? `${event.from} → ${event.to}  ` : "";
  return `${route}${title.replace("ui/notifications/", "")}${detail === undefined ? "" : `  ${excerpt(detail, DETAIL_LENGTH)}`}`;
}
