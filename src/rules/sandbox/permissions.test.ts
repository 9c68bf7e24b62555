import { expect, test } from "vitest";
import { click, judged, replaced, thrown, uses } from "../evidence.fixture";
import { permissions } from "./permissions";

const copies = [click, uses("clipboardWrite")];
const refusal = thrown("NotAllowedError: Failed to execute 'writeText'");
const declared = { content: { _meta: { ui: { permissions: { clipboardWrite: {} } } } } };

test.each([
  ["no use", { clicks: [click] }, {}, /^inapplicable/],
  ["an undeclared use", { clicks: copies }, {}, /^fail.*Add clipboardWrite: {}.*click "Go"/],
  ["another permission than it declares", { plain: [uses("camera")] }, declared, /^fail.*Add camera/],
  ["a fallback that needs none", { clicks: [...copies, { kind: "copy-command" }] }, {}, /^pass/],
  ["another control's way to copy", { clicks: [...copies, click, { kind: "copy-command" }] }, {}, /^fail/],
  ["reading the clipboard", { clicks: [click, uses("clipboardRead")] }, declared, /^fail.*paste event/],
  ["an HTML file", { clicks: copies }, { server: { standIn: true } }, /^pass.*no metadata/],
  ["a refusal that it handles", { clicks: copies, "clicks-without-permissions": copies }, declared, /^pass/],
  [
    "a refusal that it does not catch",
    { clicks: copies, "clicks-without-permissions": [...copies, replaced("code"), refusal] },
    declared,
    /^fail: When the host does not let it call theApi\(\), it throws/,
  ],
  [
    "a View that asks the host first, and throws only for want of a real user",
    { clicks: [...copies, refusal], "clicks-without-permissions": [click] },
    declared,
    /^pass/,
  ],
  [
    "an error that has another cause",
    { clicks: copies, "clicks-without-permissions": [...copies, thrown("TypeError: x")] },
    declared,
    /^pass/,
  ],
  ["a host that grants none", { clicks: copies }, { ...declared, host: { permissions: [] } }, /^pass/],
  [
    "the same, uncaught",
    { clicks: [...copies, refusal] },
    { ...declared, host: { permissions: [] } },
    /^fail.*throws/,
  ],
])("%s", async (_name, runs, changes, expected) => {
  expect(await judged(permissions, runs, changes)).toMatch(expected);
});
