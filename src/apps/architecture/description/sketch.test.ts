import { parse } from "jsonriver";
import { expect, test } from "vitest";
import { layOut } from "../layout/layout";
import { drawSvg } from "../svg/draw";
import { componentsOf } from "./components";
import { sample } from "./description.fixture";
import { sketchOf } from "./sketch";

test.each(["down", "right"])("every prefix draws, and boxes come one by one (%s)", async (direction) => {
  const ir = { direction, ...sample("three-tier") };
  async function* pieces() {
    yield* JSON.stringify(ir).match(/.{1,5}/g);
  }
  let sketch;
  let count = 0;
  for await (const partial of parse(pieces())) {
    sketch = sketchOf(partial);
    expect(drawSvg(layOut(sketch), sketch)).not.toMatch(/undefined|NaN|Infinity/);
    expect(componentsOf(sketch).length - count).toBeOneOf([0, 1]);
    count = componentsOf(sketch).length;
  }
  expect(sketch).toEqual(ir);
});

test("leaves out what is wrong, and keeps the rest", () => {
  const subLayers = [
    null,
    { type: "serv" },
    { type: "api", components: [{}, { name: "Kept", icon: "da", note: -1 }] },
  ];
  expect(sketchOf({ title: 7, inbound: [], core: { subLayers } })).toEqual({
    core: { subLayers: [{ type: "api", components: [{ name: "Kept" }] }] },
  });
});
