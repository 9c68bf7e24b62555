// Whether a Trace shows what a task expects.
import type { Tool } from "@modelcontextprotocol/client";
import { isInvisible } from "../trace/picture";
import { eventsOf, methodOf, paramsOf, pictureOf, replyTo, type MessageEvent } from "../trace/queries";
import { isVisibleTo } from "../trace/tools";
import type { Trace } from "../trace/trace";
import { dig } from "../values/json";
import type { Expectation, Pattern, ContentMatcher } from "./task";

export function holds(expected: Expectation, trace: Trace, tools: Tool[]): boolean {
  if ("shows" in expected) return isShown(expected.shows, trace);
  if ("hides" in expected) return !isShown(expected.hides, trace);
  if ("neverSent" in expected) return messagesIn(trace, expected.neverSent, expected.with).length === 0;
  if ("modelSeesTools" in expected) {
    const names = tools.filter((tool) => isVisibleTo("model", tool)).map(({ name }) => name);
    return names.toSorted().join() === expected.modelSeesTools.toSorted().join();
  }
  if ("inOrder" in expected) {
    const places = expected.inOrder.map((name) => firstIn(trace, name)?.index ?? NaN);
    return places.every((place, index) => place > (places[index - 1] ?? -1));
  }
  const { length } = messagesIn(trace, expected.sent, expected.with);
  return expected.once ? length === 1 : length > 0;
}

function isShown(matcher: ContentMatcher, trace: Trace): boolean {
  const nodes = pictureOf(trace, "final")?.nodes.filter((node) => !node.cutOff && !isInvisible(node)) ?? [];
  const texts = nodes.map(({ text }) => text).filter(Boolean);
  if (typeof matcher === "string") return texts.join(" ").includes(matcher);
  if (matcher instanceof RegExp) return matcher.test(texts.join(" "));
  if ("control" in matcher) return nodes.some(({ target }) => target?.name === matcher.control);
  if ("looks" in matcher) return nodes.some(({ looks }) => matcher.looks.test(looks));
  if ("spinner" in matcher) return nodes.some(({ activity }) => activity);
  const earlier = new Set(pictureOf(trace, "working")?.nodes.map(({ text }) => text));
  return texts.some((text) => !earlier.has(text));
}

function messagesIn(trace: Trace, method: string, pattern?: Pattern): MessageEvent[] {
  return eventsOf(trace, "message").filter(
    (event) =>
      [event.from, event.to].includes("view") &&
      methodOf(event) === method &&
      (pattern === undefined || matches(paramsOf(event), pattern)),
  );
}

function firstIn(trace: Trace, name: string): MessageEvent | undefined {
  const method = name.replace(/^reply:/, "");
  const [message] = messagesIn(trace, method);
  return method === name ? message : message && replyTo(trace, message);
}

function matches(value: unknown, pattern: Pattern): boolean {
  if (pattern instanceof RegExp) return pattern.test(JSON.stringify(value) ?? "");
  if (Array.isArray(pattern))
    return Array.isArray(value) && pattern.every((part) => value.some((item) => matches(item, part)));
  if (typeof pattern !== "object") return value === pattern;
  return Object.entries(pattern).every(([key, part]) => matches(dig(value, key), part));
}
