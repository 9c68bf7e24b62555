// A lesson's text points at things with links such as `#reply:ui/initialize`.
import * as z from "zod";
import { eventsOf, methodOf, replyTo } from "../trace/queries";
import type { Trace, TraceEvent } from "../trace/trace";
import { dig } from "../values/json";
import { PANELS } from "./lesson";

const textLinkSchema = z.union([
  // A method, and a word that the message must hold.
  z.tuple([z.enum(["message", "reply"]), z.string(), z.string().optional()]),
  z.tuple([z.literal("event"), z.enum(["error", "violation", "refusal"])]),
  z.tuple([z.literal("host"), z.enum(["replay", "cancel", "fail", "remount", "theme"])]),
  z.tuple([z.literal("panel"), z.enum(PANELS)]),
  // A file, and a word to find in it.
  z.tuple([z.literal("file"), z.string(), z.string().optional()]),
]);

export type TextLink = z.infer<typeof textLinkSchema>;

export function parseTextLink(href: string): TextLink | undefined {
  return href.startsWith("#") ? textLinkSchema.safeParse(href.slice(1).split(":")).data : undefined;
}

/** Finds the first event that a link refers to. */
export function eventFor([kind, name, word = ""]: TextLink, trace: Trace): TraceEvent | undefined {
  const messages = eventsOf(trace, "message");
  if (kind === "event") {
    return name === "refusal"
      ? messages.find(({ to, message }) => to === "view" && dig(message, "error"))
      : trace.events.find((event) => event.kind === name);
  }
  const message = messages.find(
    (event) => methodOf(event) === name && JSON.stringify(event.message).includes(word),
  );
  return kind === "reply" ? message && replyTo(trace, message) : message;
}
