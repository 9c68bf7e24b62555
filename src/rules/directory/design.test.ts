import { expect, test } from "vitest";
import { judged, settled, toView } from "../evidence.fixture";
import { design } from "./design";

const [CLAUDE, CHATGPT] = [{ host: { directory: "anthropic" } }, { host: { directory: "openai" } }];

const pane = (beyond, rest) =>
  settled([
    {
      path: "/ul:0",
      pane: { box: "0,0,720,200", beyond: { top: 0, right: 0, bottom: 0, left: 0, ...beyond } },
      ...rest,
    },
  ]);
const button = (size, rest) =>
  settled([{ path: "/button:0", target: { name: "Sort", box: `0,0,${size}`, ...rest } }]);
const grey = settled([{ text: "Updated today", contrast: 3.5 }]);
const sound = settled(["A"]);
const fullscreen = toView({ id: 1, result: { hostContext: { displayMode: "fullscreen" } } });

test.each([
  ["a plain card", {}, /^pass/, /^pass/],
  [
    "a scrolling list",
    { plain: pane({ bottom: 300 }) },
    /^fail.*200 px of its 500 px.*Claude/,
    /^fail.*ChatGPT/,
  ],
  [
    "a list that scrolls only for lack of room",
    { plain: pane({ bottom: 300 }), unbounded: sound },
    /^pass/,
    /^pass/,
  ],
  ["a carousel", { plain: pane({ right: 900 }) }, /^pass/, /^pass/],
  ["a text area", { plain: pane({ bottom: 300 }, { path: "/textarea:0" }) }, /^pass/, /^pass/],
  [
    "a tall card",
    { plain: settled(["A"], { frameHeight: 640, inkBottom: 640 }) },
    /^fail.*720 px wide, it is 640 px/,
    /^pass/,
  ],
  [
    "a card that is tall on a phone",
    { moves: settled(["A"], { frameHeight: 1200, inkBottom: 1200 }) },
    /^fail.*360 px wide/,
    /^fail.*1200 px/,
  ],
  [
    "a View in fullscreen",
    { moves: [fullscreen, settled(["A"], { frameHeight: 800, inkBottom: 1200 })] },
    /^pass/,
    /^pass/,
  ],
  ["a small button", { plain: button("60,24") }, /^fail.*<button> "Sort" measures 60 by 24 px/, /^pass/],
  [
    "a button that grows for touch",
    { plain: button("60,24"), "moves-touch": button("60,44") },
    /^pass/,
    /^pass/,
  ],
  ["a link in a sentence", { plain: button("60,18", { inSentence: true }) }, /^pass/, /^pass/],
  ["grey text", { plain: grey }, /^fail.*light theme.*3.5 to 1/, /^fail.*WCAG AA/],
  ["grey text in the dark", { dark: grey }, /^fail.*dark theme/, /^fail.*dark theme/],
  [
    "a picture of an earlier version",
    { plain: settled(["A"], { viewport: undefined }) },
    /^unknown/,
    /^unknown/,
  ],
])("%s", async (...[, runs, underClaude, underChatgpt]) => {
  expect(await judged(design, runs, CLAUDE)).toMatch(underClaude);
  expect(await judged(design, runs, CHATGPT)).toMatch(underChatgpt);
});

const styled = (css) => ({ ...CLAUDE, content: { text: `<!doctype html><style>${css}</style>` } });

test("targets are not judged where a media query may enlarge them", async () => {
  expect(await judged(design, { plain: button("60,24") }, styled("@media (pointer: coarse) {}"))).toMatch(
    /^pass/,
  );
});

test("a contrast that comes from the host's variables is not the View's fault", async () => {
  const runs = { plain: grey, "plain-unstyled": sound, dark: sound };
  expect(await judged(design, runs, styled("p { color: var(--color-text-tertiary) }"))).toMatch(/^pass/);
});

test("it does not apply under a host without a directory", async () => {
  expect(await judged(design, { plain: grey })).toMatch(/^inapplicable/);
});
