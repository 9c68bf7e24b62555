import { expect, test } from "vitest";
import { ask, caveat, fromView, halt, judged, thrown } from "../evidence.fixture";
import { completes } from "./completes";

const appInfo = { name: "a", version: "1" };
const initialize = ask("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: "2026-01-26" });
const confirmed = fromView({ method: "ui/notifications/initialized" });
const stuck = halt("no-handshake");

test.each([
  ["a whole handshake", { plain: [initialize, confirmed] }, /^pass/],
  ["silence", { plain: [stuck] }, /^fail: It never sends ui.initialize/],
  ["no confirmation", { plain: [initialize, stuck] }, /^fail: It does not send/],
  [
    "clientInfo",
    { plain: [ask("ui/initialize", { clientInfo: appInfo }), stuck] },
    /^fail.*params.appInfo is missing. It has clientInfo/,
  ],
  ["the core method", { plain: [ask("initialize"), stuck] }, /^fail.*must send ui.initialize/],
  ["an error on the way", { plain: [thrown("TypeError: x"), stuck] }, /^unknown.*runtime.no-errors/],
  ["a script that did not load", { plain: [caveat("network"), stuck] }, /^unknown/],
  ["a hang afterwards", { plain: [initialize, confirmed, halt("hang")] }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(completes, runs)).toMatch(expected);
});
