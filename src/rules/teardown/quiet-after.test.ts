import { expect, test } from "vitest";
import { ask, judged, replaced, size, teardown, teardownReply } from "../evidence.fixture";
import { quietAfter } from "./quiet-after";

const poll = ask("tools/call", { name: "poll" });

test.each([
  ["a save before the reply", { plain: [teardown, poll, teardownReply] }, /^pass/],
  ["a notification after it", { plain: [teardown, teardownReply, size(10)] }, /^pass/],
  [
    "a poll after it",
    { plain: [teardown, teardownReply, poll, replaced("answers")] },
    /^fail.*tools.call poll/,
  ],
  [
    "a fetch after it",
    { plain: [teardown, teardownReply, { kind: "request", method: "GET", url: "/a" }] },
    /^fail.*GET/,
  ],
  ["no reply", { plain: [teardown] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(quietAfter, runs)).toMatch(expected);
});
