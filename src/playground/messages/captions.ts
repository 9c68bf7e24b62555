import type { Outline } from "../../trace/outline";
import { counted, formatBytes, formatMs } from "../parts/format";
import type { Row } from "./rows";
import { summaryOf, type Participant } from "./summary";

/** The text of a row, which the list and the sequence diagram share. */
export interface Caption {
  from?: Participant;
  to?: Participant;
  title: string;
  brief: string;
  /** The message's size and, for a reply, the time since its request. */
  cost: string;
  atMs: number;
  tone: "plain" | "reply" | "trouble" | "folded" | "unfolded";
}

export function captionOf(row: Row, outline: Outline): Caption {
  if (row.kind === "run") {
    const { partials, deltas, events, open } = row;
    const others = events.filter(({ kind }) => kind === "resize").length;
    const counts = { partial: partials, delta: deltas, resize: others };
    return {
      from: partials > 0 ? "host" : "model",
      to: partials > 0 ? "view" : "host",
      title: partials > 0 ? "ui/notifications/tool-input-partial" : "delta",
      brief: Object.entries(counts)
        .flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
        .join(", "),
      cost: `× ${partials || deltas}`,
      atMs: events[0]?.atMs ?? 0,
      tone: open ? "unfolded" : "folded",
    };
  }
  const { from, to, title, brief, bytes, latencyMs, trouble } = summaryOf(row, outline);
  const cost = [latencyMs !== undefined && formatMs(latencyMs), bytes !== undefined && formatBytes(bytes)];
  const tone = trouble ? "trouble" : latencyMs === undefined ? "plain" : "reply";
  return { from, to, title, brief, cost: cost.filter(Boolean).join(" · "), atMs: row.atMs, tone };
}
