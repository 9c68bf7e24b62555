import { expect, test } from "vitest";
import { ask, click, halt, judged } from "../evidence.fixture";
import { version } from "./version";

const offers = (protocolVersion) => ask("ui/initialize", { protocolVersion });
const posts = (message) => ({ kind: "message", from: "view", to: "host", message });

test.each([
  ["2026-01-26", /^pass$/],
  ["2025-11-21", /^fail.*a draft/],
  ["2025-06-18", /^fail.*core MCP/],
  ["v1", /^fail.*does not have/],
  ["2031-05-01", /^pass.*later than/],
  [undefined, /^inapplicable/],
])("the version %s", async (offered, expected) => {
  expect(await judged(version, { plain: [offers(offered)] })).toMatch(expected);
});

test.each([
  [{ type: "ui-size-change", payload: { height: 9 } }, /^fail.*size-changed/],
  [{ type: "link", payload: { url: "https://a.test" } }, /^fail.*ui\/open-link.*click/],
  [{ type: "link", href: "https://a.test" }, /^pass/],
  [{ type: "webpackOk" }, /^pass/],
  ["ready", /^pass/],
])("the message %j", async (message, expected) => {
  const runs = { plain: [offers("2026-01-26")], clicks: [click, posts(message)] };
  expect(await judged(version, runs)).toMatch(expected);
});

test("a View that speaks only the older format is left to handshake/completes", async () => {
  const plain = [posts({ type: "ui-lifecycle-iframe-ready" }), halt("no-handshake")];
  expect(await judged(version, { plain })).toMatch(/^unknown/);
});
