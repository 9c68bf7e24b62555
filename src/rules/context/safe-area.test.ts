import { expect, test } from "vitest";
import { ask, halt, judged, settled } from "../evidence.fixture";
import { safeArea } from "./safe-area";

const PHONE = { host: { safeAreaInsets: { top: 100, right: 0, bottom: 100, left: 0 } } };
const SCREEN = "0,0,360,800";

const declaring = (...availableDisplayModes) =>
  ask("ui/initialize", { appCapabilities: { availableDisplayModes } });
const below = (bottom, top = 0) => ({ top, right: 0, bottom, left: 0 });
const button = (top, rest) => ({
  path: "/button:0",
  target: { name: "Undo", box: `10,${top},80,40` },
  ...rest,
});
const text = (top, rest) => ({ text: "Harbour", textBox: `10,${top},80,20`, ...rest });
const main = (pane, rest) => ({ path: "/main:0", ink: undefined, pane, ...rest });
const inMain = { path: "/main:0/p:0" };
const fullscreen = (nodes, beyond) => ({
  plain: [declaring("inline", "fullscreen")],
  "plain-fullscreen": settled(nodes, { viewport: { box: SCREEN, beyond } }),
});

test.each([
  [
    "a button at the top",
    [button(8)],
    undefined,
    /^fail: In fullscreen, <button> "Undo".*top inset of 100 px/,
  ],
  ["a button that is mostly clear", [button(90)], undefined, /^pass/],
  ["a pinned button on a long page", [button(750, { fixed: true })], below(900), /^fail.*bottom inset/],
  ["a button that scrolls clear", [button(750)], below(900), /^pass/],
  ["the last line of a long page", [text(1670)], below(900), /^fail.*"Harbour".*bottom inset/],
  ["a last line with padding after it", [text(1570)], below(900), /^pass/],
  ["a heading whose padding keeps it clear", [text(100, { box: "0,0,360,120" })], undefined, /^pass/],
  [
    "a line that scrolls clear in a pane",
    [main({ box: SCREEN, beyond: below(200) }, { fixed: true }), text(750, inMain)],
    undefined,
    /^pass/,
  ],
  [
    "a line that was scrolled up",
    [main({ box: SCREEN, beyond: below(0, 200) }), text(10, inMain)],
    undefined,
    /^pass/,
  ],
  [
    "a pane that lies under the inset",
    [main({ box: "0,720,360,80", beyond: below(500) }), text(730, inMain)],
    undefined,
    /^fail/,
  ],
  ["a line that its box hides", [main({ box: "0,200,360,100" }), text(750, inMain)], undefined, /^pass/],
  ["a closed drawer", [text(10, { fixed: true, textBox: "370,10,80,20" })], undefined, /^pass/],
  ["a label in a drawing", [text(10, { path: "/svg:0/text:0" })], undefined, /^pass/],
  ["a marker on a map", [button(8, { looks: "transform: matrix(1, 0, 0, 1, 5, 5)" })], undefined, /^pass/],
  [
    "a card under a fullscreen layer",
    [text(10), { fixed: true, box: SCREEN, looks: "background-color: rgb(0, 0, 0)" }],
    undefined,
    /^pass/,
  ],
  [
    "both edges",
    [text(10), text(30), button(750)],
    undefined,
    /^fail.*"Undo".*bottom.*"Harbour".*top.*1 more/,
  ],
])("%s", async (...[, nodes, beyond, expected]) => {
  expect(await judged(safeArea, fullscreen(nodes, beyond), PHONE)).toMatch(expected);
});

test("inline, only the insets at the sides count", async () => {
  const plain = settled([text(10)]);
  expect(await judged(safeArea, { plain }, PHONE)).toMatch(/^pass/);
  const sideways = { host: { safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 48 } } };
  expect(await judged(safeArea, { plain }, sideways)).toMatch(/^fail: Inline.*left inset of 48 px/);
});

test("fullscreen is played only for a View that declares it or asks for it", async () => {
  const unplayed = { "plain-fullscreen": [halt("skipped")] };
  expect(await judged(safeArea, unplayed, PHONE)).toMatch(/^pass/);
  expect(await judged(safeArea, { ...unplayed, plain: [declaring("inline")] }, PHONE)).toMatch(/^pass/);
  const plain = [ask("ui/request-display-mode", { mode: "fullscreen" })];
  expect(await judged(safeArea, { ...fullscreen([button(8)]), plain }, PHONE)).toMatch(/^fail/);
});

test("it needs a host with insets, and a picture with a viewport", async () => {
  expect(await judged(safeArea, fullscreen([button(8)]))).toMatch(/^inapplicable/);
  const plain = settled(["A"], { viewport: undefined });
  expect(await judged(safeArea, { plain }, PHONE)).toMatch(/^unknown.*earlier version/);
});
