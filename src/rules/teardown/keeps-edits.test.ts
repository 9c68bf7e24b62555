import { expect, test } from "vitest";
import { ask, judged, settled, teardown, teardownReply } from "../evidence.fixture";
import { keepsEdits } from "./keeps-edits";

const save = ask("tools/call", { name: "save", arguments: { note: "viewlabtyped" } });
const edits = (inTime, atOnce) => ({
  plain: settled([{ editable: true }]),
  "edit-then-wait": [inTime],
  "edit-then-teardown": atOnce,
});

test.each([
  ["no field", { plain: settled(["A"]) }, /^inapplicable/],
  ["a flush", edits(save, [teardown, save, teardownReply]), /^pass/],
  ["a save after the reply", edits(save, [teardown, teardownReply, save]), /^fail.*through tools.call save/],
  [
    "debounced storage",
    edits({ kind: "marker", via: "localStorage" }, [teardown, teardownReply]),
    /^fail.*localStorage/,
  ],
  [
    "a search",
    edits(ask("tools/call", { name: "look-up", arguments: { q: "viewlabtyped" } }), []),
    /^inapplicable/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(keepsEdits, runs)).toMatch(expected);
});
