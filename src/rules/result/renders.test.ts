import { expect, test } from "vitest";
import { caveat, judged, picture, settled } from "../evidence.fixture";
import { renders } from "./renders";

const spinner = { activity: "spinner" };
const run = (waiting, final, working = waiting) => ({
  plain: [picture("waiting", waiting), picture("working", working), settled(final)],
});

test.each([
  ["content", run(["Loading…"], ["Bread"]), /^pass/],
  ["nothing", run([], []), /^fail.*shows nothing/],
  ["an empty card", run([{ ink: "box" }], [{ ink: "box" }]), /^fail/],
  ["a bar chart", run([], [{ ink: "box", looks: "width: 40%" }]), /^pass/],
  ["a stuck text", run(["Loading…"], ["Loading…", "Bread"]), /^fail.*busy/],
  ["a stuck text in any language", run(["Ladataan…"], ["Ladataan…"]), /^fail.*busy/],
  ["a spinner that the input started", run([], ["Bread", spinner], [spinner]), /^fail.*busy/],
  ["a spinner that the result brought", run([], ["Job 7", spinner]), /^pass/],
  ["data that reads like one", run([], ["Loading…"]), /^pass/],
  ["a decoration that moves", run([], ["Bread", { activity: "animated" }]), /^pass/],
  ["a placeholder result", { plain: [caveat("placeholder"), settled([])] }, /^unknown/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(renders, runs)).toMatch(expected);
});
