import { expect, test } from "vitest";
import { click, halt, judged, lacks, logged, picture, result, settled, thrown } from "../evidence.fixture";
import { assets } from "./assets";

const lost = (asset, url = "https://a.test/a") => ({ kind: "load-failure", asset, url, cause: "HTTP 404" });
const relative = { kind: "violation", directive: "script-src-elem", blocked: "/assets/main.js" };
const loaded = { kind: "request", method: "GET", url: "https://a.test/b" };
const NEEDED = /^fail: The script https:..a.test.a does not load: HTTP 404/;

test.each([
  ["nothing to load", [], /^inapplicable/],
  ["a load", [loaded], /^pass$/],
  ["the View's own script", [lost("script"), halt("no-handshake")], NEEDED],
  ["a library that it throws without", [thrown("ReferenceError: d3"), lost("script")], NEEDED],
  ["one whose lack it logs", [lost("script"), logged("No d3")], NEEDED],
  ["one whose lack it shows", [lost("script"), settled(["The chart failed to load"])], NEEDED],
  [
    "one without which it stays as it is",
    [lost("script"), picture("waiting", ["A"]), settled(["A"])],
    NEEDED,
  ],
  ["one that it does well without", [lost("script"), settled(["Bread"])], /^pass.*no sign of needing it/],
  [
    "beside data that speaks of an error",
    [lost("script"), result({ structuredContent: { job: "Failed" } }), settled(["Failed"])],
    /^pass/,
  ],
  ["a blank that the lack of a result explains", [lost("script"), lacks("result"), settled([])], /^unknown/],
  ["a style sheet", [lost("style")], /^fail: The style sheet/],
  ["one for print", [{ ...lost("style"), unused: true }], /^pass/],
  ["one that only brings fonts", [lost("style", "https://fonts.test/css")], /^pass/],
  ["a script that --offline blocks", [lacks("code"), halt("no-handshake")], /^unknown/],
  ["which excuses no other", [lacks("code"), lost("style")], /^fail/],
])("%s", async (_name, plain, expected) => {
  expect(await judged(assets, { plain })).toMatch(expected);
});

test("a relative address is named as it was written", async () => {
  const content = { text: '<script src="./main.js"></script>' };
  expect(await judged(assets, { plain: [relative, halt("no-handshake")] }, { content })).toMatch(
    /^fail: The script \.\/main.js does not load: its address is relative/,
  );
});

test("what a click loads is needed", async () => {
  expect(await judged(assets, { clicks: [click, lost("script")] })).toMatch(
    /^fail.*To get there: click "Go"/,
  );
});

const LOCAL_SCRIPT = {
  kind: "violation",
  directive: "script-src-elem",
  blocked: "http://localhost:5173/a.js",
};
const DECLARES_LOCAL = { _meta: { ui: { csp: { resourceDomains: ["http://localhost:5173"] } } } };

test.each([
  ["that a remote server's View needs", true, [halt("no-handshake")], /^fail.*localhost:5173.*not local/],
  ["that it does well without", true, [settled(["Bread"])], /^pass.*no sign of needing it/],
  ["with a local server", false, [halt("no-handshake")], /^pass$/],
])("a script from localhost %s", async (_name, remote, ending, expected) => {
  const runs = { plain: [loaded], "plain-elsewhere": [LOCAL_SCRIPT, ...ending] };
  expect(await judged(assets, runs, { content: DECLARES_LOCAL, server: { remote } })).toMatch(expected);
});
