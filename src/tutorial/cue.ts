// A lesson's text points at things with links such as `#reply:ui/initialize`.
import * as z from "zod";
import { eventsOf, methodOf, replyTo } from "../trace/queries";
import type { Trace, TraceEvent } from "../trace/trace";
import { dig } from "../values/json";
import { PANELS } from "./lesson";

const cueSchema = z.union([
  z.tuple([z.enum(["message", "reply"]), z.string()]),
  z.tuple([z.literal("event"), z.enum(["error", "violation", "refusal"])]),
  z.tuple([z.literal("host"), z.enum(["replay", "cancel", "fail", "remount", "theme"])]),
  z.tuple([z.literal("panel"), z.enum(PANELS)]),
  // A file, and a word to find in it.
  z.tuple([z.literal("file"), z.string(), z.string().optional()]),
]);

export type Cue = z.infer<typeof cueSchema>;

export function parseCue(href: string): Cue | undefined {
  return href.startsWith("#") ? cueSchema.safeParse(href.slice(1).split(":")).data : undefined;
}

/** The first event that a cue means. */
export function eventFor([kind, name]: Cue, trace: Trace): TraceEvent | undefined {
  const messages = eventsOf(trace, "message");
  if (kind === "event") {
    return name === "refusal"
      ? messages.find(({ to, message }) => to === "view" && dig(message, "error"))
      : trace.events.find((event) => event.kind === name);
  }
  const message = messages.find((event) => methodOf(event) === name);
  return kind === "reply" ? message && replyTo(trace, message) : message;
}
