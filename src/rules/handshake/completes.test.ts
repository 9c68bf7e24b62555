import { expect, test } from "vitest";
import { ask, fromView, halt, judged, lacks, thrown } from "../evidence.fixture";
import { completes } from "./completes";

const appInfo = { name: "a", version: "1" };
const initialize = ask("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: "2026-01-26" });
const confirmed = fromView({ method: "ui/notifications/initialized" });
const posted = (message) => ({ ...confirmed, message });
const stuck = halt("no-handshake");

test.each([
  ["a whole handshake", { plain: [initialize, confirmed] }, /^pass/],
  ["silence", { plain: [stuck] }, /^fail: The View never sends ui.initialize/],
  ["no confirmation", { plain: [initialize, stuck] }, /^fail: The View does not send/],
  [
    "clientInfo",
    { plain: [ask("ui/initialize", { clientInfo: appInfo }), stuck] },
    /^fail.*params.appInfo is missing. It has clientInfo/,
  ],
  ["the core method", { plain: [ask("initialize"), stuck] }, /^fail.*must send ui.initialize/],
  ["an error on the way", { plain: [thrown("TypeError: x"), stuck] }, /^fail.*it throws TypeError: x/],
  ["a script that did not load", { plain: [lacks("code"), stuck] }, /^unknown/],
  ["a hang afterwards", { plain: [initialize, confirmed, halt("hang")] }, /^unknown/],
  [
    "an invalid request that it goes on after",
    { plain: [ask("ui/initialize"), confirmed] },
    /^fail.*is invalid/,
  ],
  ["only the confirmation", { plain: [confirmed] }, /^fail.*but never ui.initialize/],
  ["JSON as a string", { plain: [posted('{"method":"ui/initialize"}'), stuck] }, /^fail.*as JSON strings/],
  [
    "mcp-ui's messages",
    { plain: [posted({ type: "ui-size-change" }), stuck] },
    /^fail.*mcp-ui's older format/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(completes, runs)).toMatch(expected);
});

test.each([
  ['<div id="root"></div>', /has no script/],
  ["<script>draw(window.openai.toolOutput)</script>", /takes its data from window.openai/],
  ["<script>top.postMessage(hello)</script>", /to another window/],
])("says why %s is silent", async (text, expected) => {
  expect(await judged(completes, { plain: [stuck] }, { content: { text } })).toMatch(expected);
});
