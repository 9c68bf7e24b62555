import { expect, test } from "vitest";
import { ask, judged } from "../evidence.fixture";
import { respectsCapabilities } from "./respects-capabilities";

const text = { type: "text", text: "Hi" };
const say = (content) => ask("ui/message", { role: "user", content });

test.each([
  ["no request", {}, /^inapplicable/, {}],
  ["what is advertised", { clicks: [say([text])] }, /^pass/, {}],
  [
    "what is not",
    { clicks: [say([text])] },
    /^fail.*does not advertise message/,
    { host: { capabilities: { message: null } } },
  ],
  [
    "what works unadvertised",
    { clicks: [say([text])] },
    /^pass/,
    { host: { capabilities: { message: null }, unadvertised: ["message"] } },
  ],
  [
    "another modality",
    { clicks: [say([{ type: "image" }])] },
    /^fail.*only text/,
    { host: { capabilities: { message: { text: {} } } } },
  ],
  ["one block", { clicks: [say(text)] }, /^fail.*send a list/, {}],
  [
    "sampling with tools",
    { clicks: [ask("sampling/createMessage", { tools: [] })] },
    /^fail.*sampling.tools/,
    {},
  ],
  ["a model-only tool", { plain: [ask("tools/call", { name: "private" })] }, /^fail.*visibility/, {}],
  ["sampling behind a check", { clicks: [ask("sampling/createMessage")] }, /^pass/, {}],
])("%s", async (...[, runs, expected, server]) => {
  expect(await judged(respectsCapabilities, runs, server)).toMatch(expected);
});
