import { expect, test } from "vitest";
import {
  ask,
  input,
  judged,
  logged,
  picture,
  replaced,
  result,
  settled,
  thrown,
  toView,
} from "../evidence.fixture";
import { renders } from "./renders";

const spinner = { activity: "spinner" };
const run = (waiting, final, working = waiting) => ({
  plain: [picture("waiting", waiting), picture("working", working), settled(final)],
});

const given = (text) => toView({ method: "ui/notifications/tool-input", params: { arguments: { text } } });
const caught = (final) => ({
  plain: [picture("waiting", ["Shop"]), input, logged("TypeError: x"), settled(final)],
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
  ["a placeholder result", { plain: [replaced("real-result"), settled([])] }, /^unknown/],
  ["a blank beside a blocked font", { plain: [replaced("fonts"), settled([])] }, /^fail/],
  [
    "arguments that read like loading",
    {
      plain: [
        given("Please wait at the gate…"),
        picture("working", ["Please wait at the gate…"]),
        settled(["Please wait at the gate…"]),
      ],
    },
    /^pass/,
  ],
  [
    "its own words about the arguments",
    { plain: [given("Oslo"), picture("working", ["Searching for Oslo…"]), settled(["Searching for Oslo…"])] },
    /^fail.*busy/,
  ],
  [
    "a blank after a crash",
    { plain: [thrown("TypeError: x"), settled([])] },
    /^fail.*it throws TypeError: x/,
  ],
  [
    "white on white",
    run([], [{ text: "Bread", contrast: 1 }]),
    /^fail.*"Bread" has the colour of its background/,
  ],
  [
    "hidden text",
    { plain: settled([], { hiddenText: { text: "Bread", by: "<ul> has display: none" } }) },
    /^fail.*"Bread" is in the document, but <ul> has display: none/,
  ],
  [
    "a call of its own that fails",
    {
      plain: [
        ask("tools/call", { name: "rows" }),
        toView({ id: 7, error: { message: "No such tool" } }),
        settled([]),
      ],
    },
    /^fail.*tools.call rows got the error "No such tool"/,
  ],
  [
    "data that it never read",
    { plain: [{ ...input, viewMs: 100 }, result({ structuredContent: { rows: [] } }), settled([])] },
    /^fail.*did not change when the data came.*structuredContent are: rows/,
  ],
  ["a crash that was caught", caught(["Shop"]), /^fail.*none of its data. It logs .*TypeError: x/],
  ["one that was caught and told of", caught(["Shop", "An error occurred"]), /^fail/],
  ["an error boundary with a button", caught(["An error occurred", "Try again"]), /^fail/],
  [
    "one that shows just the exception's words",
    {
      plain: [
        picture("waiting", ["Shop"]),
        input,
        {
          ...logged("%o TypeError: rows is not iterable"),
          exception: "TypeError: rows is not iterable",
          at: "a.tsx:9",
        },
        settled(["Hoppla", "rows is not iterable"]),
      ],
    },
    /^fail.*"TypeError: rows is not iterable" at a.tsx:9/,
  ],
  ["one that it got over", caught(["Shop", "3 items"]), /^pass/],
  [
    "a result that reads like its own placeholder",
    {
      plain: [
        picture("waiting", ["Loading…"]),
        result({ structuredContent: { title: "Loading…" } }),
        settled(["Loading…"]),
      ],
    },
    /^pass/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(renders, runs)).toMatch(expected);
});
