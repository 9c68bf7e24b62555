import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { contrastOn, backgroundOf, liesOnUnseenPaint } from "./background";

const grey = (level) => [level, level, level, 1];
const [BLACK, WHITE] = [grey(0), grey(255)];
const CLEAR = "rgba(0, 0, 0, 0)";
const PLAIN = { backgroundColor: CLEAR, backgroundImage: "none", backgroundSize: "auto", boxShadow: "none" };
const GRADIENT = "linear-gradient(90deg, rgb(90, 90, 90) 0%, rgb(200, 200, 200) 50%, rgb(10, 10, 10) 100%)";

/** A canvas that understands only `rgb()` and `rgba()`. */
class FakeCanvas {
  getContext = () => this;
  clearRect() {}
  fillRect() {}
  getImageData() {
    const [red, green, blue, alpha = 1] = this.fillStyle.match(/[\d.]+/g).map(Number);
    return { data: [red, green, blue, Math.round(alpha * 255)] };
  }
}

beforeEach(() => {
  vi.stubGlobal("OffscreenCanvas", FakeCanvas);
  vi.stubGlobal("getComputedStyle", (element, pseudo) => ({
    ...PLAIN,
    ...(pseudo ? (element[pseudo] ?? { content: "none" }) : element),
  }));
});
afterEach(() => vi.unstubAllGlobals());

test.each([
  ["no background", {}, [WHITE], 1, [WHITE]],
  ["an opaque colour", { backgroundColor: "rgb(9, 9, 9)" }, [BLACK, WHITE], 1, [grey(9)]],
  ["a faded colour", { backgroundColor: "rgb(0, 0, 0)" }, [WHITE], 0.2, [grey(204)]],
  [
    "a tint on a gradient",
    { backgroundColor: "rgba(0, 0, 0, 0.2)" },
    [grey(50), WHITE],
    1,
    [grey(40), grey(204)],
  ],
  ["an opaque colour on an image", { backgroundColor: "rgb(0, 0, 0)" }, undefined, 1, [BLACK]],
  ["a tint on an image", { backgroundColor: "rgba(0, 0, 0, 0.2)" }, undefined, 1, undefined],
  ["an image", { backgroundImage: 'url("a.png")' }, [WHITE], 1, undefined],
  ["a gradient", { backgroundImage: GRADIENT }, [WHITE], 1, [grey(10), grey(200)]],
  ["a stripe", { backgroundImage: GRADIENT, backgroundSize: "100% 2px" }, [WHITE], 1, [grey(10), WHITE]],
  [
    "a fade",
    { backgroundImage: `linear-gradient(${CLEAR}, rgb(0, 0, 0))` },
    [grey(99)],
    1,
    [BLACK, grey(99)],
  ],
])("finds the background of %s", (_name, style, behind, opacity, background) => {
  expect(backgroundOf({ ...PLAIN, ...style }, behind, opacity)).toEqual(background);
});

test.each([
  ["black on white", [WHITE], BLACK, 1, 21],
  ["black at the best end of a gradient", [BLACK, WHITE], BLACK, 1, 21],
  ["white at the best end of a gradient", [BLACK, WHITE], WHITE, 1, 21],
  ["faded black on white", [WHITE], BLACK, 0.6, 5.74],
  ["transparent text", [WHITE], [0, 0, 0, 0], 1, 1],
])("rates %s", (_name, background, colour, opacity, ratio) => {
  expect(contrastOn(background, colour, opacity)).toBeCloseTo(ratio, 2);
});

const FILLED = { boxShadow: "rgb(0, 0, 0) 0px 0px 0px 8px inset" };
const PILL = {
  content: '""',
  position: "absolute",
  width: "50px",
  height: "10px",
  backgroundColor: "rgb(0, 0, 0)",
};

test.each([
  ["nothing", {}, false],
  ["a deep inset shadow", FILLED, true],
  ["an inset shadow from the right", { boxShadow: "rgb(0, 0, 0) -200px 0px 0px 0px inset" }, true],
  ["a thin inset shadow", { boxShadow: "rgb(200, 200, 200) 0px 0px 0px 7px inset" }, false],
  [
    "a deep outer shadow and a thin inset one",
    { boxShadow: `${CLEAR} 0px 20px, ${CLEAR} 0px 1px inset` },
    false,
  ],
  ["a pill before it", { "::before": PILL }, true],
  [
    "a gradient after it",
    { "::after": { ...PILL, backgroundColor: CLEAR, backgroundImage: GRADIENT } },
    true,
  ],
  ["an underline", { "::after": { ...PILL, height: "2px" } }, false],
  ["a dot", { "::before": { ...PILL, width: "10px" } }, false],
  ["a pill in the flow", { "::before": { ...PILL, position: "static" } }, false],
  ["a pill without paint", { "::before": { ...PILL, backgroundColor: CLEAR } }, false],
  ["a pill without content", { "::before": { ...PILL, content: "none" } }, false],
  ["an ancestor's shadow", { parentElement: { parentElement: FILLED } }, true],
  ["an ancestor's shadow, covered", { backgroundColor: "rgb(9, 9, 9)", parentElement: FILLED }, false],
])("tells whether a text lies on unseen paint, given %s", (_name, element, lies) => {
  expect(liesOnUnseenPaint(element, { width: 100, height: 20 })).toBe(lies);
});
