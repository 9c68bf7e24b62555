import { expect, test } from "vitest";
import { ask, judged } from "../evidence.fixture";
import { respectsCapabilities } from "./respects-capabilities";

const text = { type: "text", text: "Hi" };
const say = (content) => ask("ui/message", { role: "user", content });
const tell = (params) => ({ clicks: [ask("ui/update-model-context", params)] });
const taking = (updateModelContext) => ({ host: { capabilities: { updateModelContext } } });
const structuredContent = { picked: 1 };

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
  [
    "structuredContent alone",
    tell({ structuredContent }),
    /^fail.*nothing but structuredContent.*only text/,
    taking({ text: {} }),
  ],
  ["the same beside text", tell({ structuredContent, content: [text] }), /^pass/, taking({ text: {} })],
  ["the same where it is listed", tell({ structuredContent }), /^pass/, {}],
  ["the same where no kind is listed", tell({ structuredContent }), /^pass/, taking({})],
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
