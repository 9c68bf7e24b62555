import fc from "fast-check";
import { expect, test } from "vitest";
import { normalizeStyles } from "./normalize-styles";

test("drops what is absent", () => {
  expect(normalizeStyles([false, "checked", "", "disabled"])).toEqual(["checked", "disabled"]);
});

test.each([
  ['fill: url("#gradient-17")', "fill: #"],
  ["fill: url(#r1) red", "fill: # red"],
  ["src: blob:null/5f0c-41aa", "src: #"],
  ["href: #icon-42", "href: #"],
  ["width: 33.3333%", "width: 33.3%"],
  ["left: -12.96px", "left: -13px"],
  ["top: -0.01px", "top: 0px"],
  ["d: M.26,10.04 L3,4", "d: M0.3,10 L3,4"],
  ["transform: matrix(6.12323e-17, 1, -1, 6.12323e-17, 0, 0)", "transform: matrix(0, 1, -1, 0, 0, 0)"],
])("takes the noise out of %s", (style, normalized) => {
  expect(normalizeStyles([style])).toEqual([normalized]);
});

test.each(['background-image: url("a.svg#top")', "href: /guide#install", "placeholder: #channel"])(
  "leaves %s as it is",
  (style) => expect(normalizeStyles([style])).toEqual([style]),
);

test("shortens only what is over 200 characters", () => {
  const [fits, shortened] = normalizeStyles(["x".repeat(200), "x".repeat(201)]);
  expect(fits).toBe("x".repeat(200));
  expect(shortened).toMatch(/^x{40}…\w{1,7}$/);
});

test("tells long paths apart by a point that has moved, but not by noise", () => {
  const pathOf = (points) => normalizeStyles([`d: M${points.join(" ")}`])[0];
  fc.assert(
    fc.property(fc.array(fc.nat(999), { minLength: 100, maxLength: 200 }), fc.nat(99), (points, at) => {
      expect(pathOf(points.with(at, points[at] + 0.001))).toBe(pathOf(points));
      expect(pathOf(points.with(at, points[at] + 1))).not.toBe(pathOf(points));
    }),
    { seed: 1 },
  );
});
