import { expect, test } from "vitest";
import { RenderStore } from "./render-store";
import { deliver } from "./tools";

test("an SVG becomes a link at 25,000 bytes, not characters", () => {
  const blocksFor = (svg) => deliver(svg, new RenderStore()).content;
  expect(blocksFor("語".repeat(8333))).toMatchObject([{ type: "text" }]);
  expect(blocksFor(`${"語".repeat(8333)}x`)).toMatchObject([{ type: "resource_link", size: 25_000 }]);
});
