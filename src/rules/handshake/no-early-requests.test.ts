import { expect, test } from "vitest";
import { ask, fromView, judged, size, toView } from "../evidence.fixture";
import { noEarlyRequests } from "./no-early-requests";

const initialize = fromView({ id: 0, method: "ui/initialize" });
const answer = toView({ id: 0, result: {} });

test.each([
  ["a request after the reply", { handshake: [initialize, answer, ask("tools/list")] }, /^pass/],
  [
    "a request before it",
    { handshake: [initialize, ask("tools/list"), answer] },
    /^fail: It sends tools.list/,
  ],
  ["a notification before it", { handshake: [initialize, size(10), answer] }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(noEarlyRequests, runs)).toMatch(expected);
});
