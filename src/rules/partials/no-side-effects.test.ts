import { expect, test } from "vitest";
import { ask, input, judged, partial } from "../evidence.fixture";
import { noSideEffects } from "./no-side-effects";

const save = ask("tools/call", { name: "save" });

test.each([
  ["a call", { shapes: [partial({}), save] }, /^fail: It calls "save"/],
  ["a message", { shapes: [partial({}), ask("ui/message")] }, /^fail: It sends ui.message/],
  [
    "a POST",
    { shapes: [partial({}), { kind: "request", method: "POST", url: "https://a.test/" }] },
    /^fail: It sends POST/,
  ],
  ["a read-only call", { shapes: [partial({}), ask("tools/call", { name: "look-up" })] }, /^pass/],
  ["a poll that runs anyway", { shapes: [partial({}), save], "shapes-without-partials": [save] }, /^pass/],
  [
    "a call that comes early",
    { stream: [partial({}), save, input], "stream-without-partials": [input, save] },
    /^fail/,
  ],
  [
    "a late extra call",
    { burst: [partial({}), input, save, save], "burst-without-partials": [input, save] },
    /^fail/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noSideEffects, runs)).toMatch(expected);
});
