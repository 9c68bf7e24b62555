import { expect, test } from "vitest";
import { isVisuallyHidden } from "./visually-hidden";

const STYLE = { position: "absolute", clip: "auto", clipPath: "none", top: "auto", left: "auto" };
const BOX = { right: 100, bottom: 20, height: 20 };

test.each([
  ["a positioned element", {}, {}, false],
  ["a path that leaves nothing", { position: "static", clipPath: "inset(50%)" }, {}, true],
  ["a path that cuts all from each side", { clipPath: "inset(100%)" }, {}, true],
  ["a path that trims the edges", { clipPath: "inset(5%)" }, {}, false],
  ["a path that leaves one half", { clipPath: "inset(50% 0px 0px)" }, {}, false],
  ["a circle without a radius", { clipPath: "circle(0px at 50% 50%)" }, {}, true],
  ["a round avatar", { clipPath: "circle(50%)" }, {}, false],
  ["a clip of no size", { clip: "rect(0px, 0px, 0px, 0px)" }, {}, true],
  ["a clip at one pixel", { clip: "rect(1px, 1px, 1px, 1px)" }, {}, true],
  ["a clip that leaves a part", { clip: "rect(0px, 10px, 10px, 0px)" }, {}, false],
  [
    "a clip that has no effect in the flow",
    { position: "relative", clip: "rect(0px, 0px, 0px, 0px)" },
    {},
    false,
  ],
  ["an element far to the left", { left: "-1000px" }, { right: -900 }, true],
  ["an element far above", { position: "fixed", top: "-9999px" }, { bottom: -9979 }, true],
  ["an element that has only slipped out", { left: "-999px" }, { right: -899 }, false],
  ["a wide strip that reaches into sight", { left: "-2000px" }, {}, false],
  ["a tall strip that reaches into sight", { top: "-2000px" }, {}, false],
  ["a distant anchor without a size", { left: "-9999px" }, { right: -9999, height: 0 }, false],
])("judges %s", (_name, style, box, hidden) => {
  expect(isVisuallyHidden({ ...STYLE, ...style }, { ...BOX, ...box })).toBe(hidden);
});
