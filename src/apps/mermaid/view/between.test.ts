import { expect, test } from "vitest";
import { between } from "./between";

test("geometry moves number by number, and other attributes not at all", () => {
  expect(between("transform", "translate(0,10)", "translate(-10,30)")(0.5)).toBe("translate(-5,20)");
  expect(between("fill", "#000000", "#111111")).toBeUndefined();
  expect(between("points", "0,0 1,1", "0,0 1,1 2,2")).toBeUndefined();
});

test("a pie's slice turns along the rim, and takes the long arc only past half a turn", () => {
  const at = between("d", "M0,-100A100,100 0 0,1 100,0L0,0Z", "M0,-100A100,100 0 1,1 -100,0L0,0Z");
  expect(at(0.25)).toBe("M0.00,-100.00A100,100 0 0,1 70.71,70.71L0,0Z");
  expect(at(0.75)).toBe("M0.00,-100.00A100,100 0 1,1 -70.71,70.71L0,0Z");
});
