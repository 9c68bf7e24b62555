import { expect, test } from "vitest";
import { ask, judged, settled } from "../evidence.fixture";
import { remount } from "./remount";

test.each([
  ["the same", { plain: [ask("ui/message"), settled(["A"])], remount: settled(["A"]) }, /^pass/],
  [
    "a repeated message",
    { plain: [ask("ui/message")], remount: [ask("ui/message")] },
    /^fail.*repeats ui.message/,
  ],
  ["another picture", { plain: settled(["A"]), remount: settled(["A", "A"]) }, /^fail.*something else/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(remount, runs)).toMatch(expected);
});
