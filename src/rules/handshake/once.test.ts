import { expect, test } from "vitest";
import { ask, judged, teardown, teardownReply, toView } from "../evidence.fixture";
import { once } from "./once";

test.each([
  ["one of each", { plain: [ask("ui/initialize"), teardown, teardownReply] }, /^pass/],
  ["two handshakes", { plain: [ask("ui/initialize"), ask("ui/initialize")] }, /^fail.*twice in one load/],
  ["one id for two requests", { clicks: [ask("tools/list"), ask("ui/message")] }, /^fail.*the same id, 7/],
  [
    "an id used again later",
    { clicks: [ask("tools/list"), toView({ id: 7, result: {} }), { ...ask("ui/message"), viewMs: 300 }] },
    /^pass/,
  ],
  ["two replies", { plain: [teardown, teardownReply, teardownReply] }, /^fail.*replies twice/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(once, runs)).toMatch(expected);
});
