import { expect, test } from "vitest";
import { ask, click, halt, judged, settled, thrown } from "../evidence.fixture";
import { survivesRefusal } from "./survives-refusal";

const load = ask("tools/call", { name: "load" });

test.each([
  ["no request", {}, /^inapplicable/],
  ["a handled refusal", { clicks: [load], "clicks-refusal": [load] }, /^pass/],
  [
    "an unhandled one",
    { clicks: [load], "clicks-refusal": [load, thrown("Error: no")] },
    /^fail: When tools.call load is refused/,
  ],
  [
    "an unread isError",
    { clicks: [load], "clicks-failure": [load, thrown("TypeError: x")] },
    /^fail.*returns isError/,
  ],
  ["a retry storm", { clicks: [load], "clicks-failure": [load, halt("flood")] }, /^fail.*retries at once/],
  [
    "a blank View",
    { clicks: [load, settled(["A"])], "clicks-refusal": [load, settled([])] },
    /^fail.*shows nothing/,
  ],
  [
    "a click that throws by itself",
    { clicks: [load], "clicks-refusal": [load, click, thrown("Error: x")] },
    /^pass/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(survivesRefusal, runs)).toMatch(expected);
});
