import { expect, test } from "vitest";
import { caveat, judged, picture, settled } from "../evidence.fixture";
import { renders } from "./renders";

const run = (before, after) => ({ plain: [picture("waiting", before), settled(after)] });

test.each([
  ["content", run(["Loading…"], ["Bread"]), /^pass/],
  ["nothing", run([], []), /^fail.*nothing is visible/],
  ["an empty card", run([{ ink: "box" }], [{ ink: "box" }]), /^fail/],
  ["a bar chart", run([], [{ ink: "box", looks: "width: 40%" }]), /^pass/],
  ["a stuck text", run(["Loading…"], ["Loading…", "Bread"]), /^fail.*busy/],
  ["a stuck text in any language", run(["Ladataan…"], ["Ladataan…"]), /^fail.*busy/],
  ["data that reads like one", run([], ["Loading…"]), /^pass/],
  ["a decoration that moves", run([], ["Bread", { activity: "animated" }]), /^pass/],
  ["a placeholder result", { plain: [caveat("placeholder"), settled([])] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(renders, runs)).toMatch(expected);
});
