import fc from "fast-check";
import { expect, test } from "vitest";
import { descriptions, textsOf } from "../description/description.fixture";
import { layOut } from "./layout";

const SLACK = 1;
const widths = fc.constantFrom(undefined, undefined, 300, 360, 559);

const cases = fc
  .sample(fc.tuple(descriptions, widths), { seed: 4, numRuns: 40 })
  .map(([ir, width]) => [layOut(ir, width), ir]);

function forAllScenes(assertion) {
  for (const [scene, ir] of cases) assertion(scene, ir);
}

function contains(outer, inner) {
  return (
    inner.x >= outer.x - SLACK &&
    inner.y >= outer.y - SLACK &&
    inner.x + inner.width <= outer.x + outer.width + SLACK &&
    inner.y + inner.height <= outer.y + outer.height + SLACK
  );
}

function overlap(a, b) {
  return (
    a.x + SLACK < b.x + b.width &&
    b.x + SLACK < a.x + a.width &&
    a.y + SLACK < b.y + b.height &&
    b.y + SLACK < a.y + a.height
  );
}

function placedTexts(box) {
  return box.texts
    .filter(({ height }) => height > 0)
    .map((text) => ({ ...text, id: box.id, x: box.x + text.x, y: box.y + text.y }));
}

function pairsWhere(left, right, holds) {
  return left.flatMap((a) => right.filter((b) => a !== b && holds(a, b)).map((b) => [a.id, b.id]));
}

test("text stays in its box, and boxes on the page", () => {
  forAllScenes(({ boxes, width, height }) => {
    expect(boxes.filter((box) => !placedTexts(box).every((text) => contains(box, text)))).toEqual([]);
    expect(boxes.filter((box) => !contains({ x: 0, y: 0, width, height }, box))).toEqual([]);
  });
});

test("boxes nest or keep apart, and no text is covered", () => {
  forAllScenes(({ boxes }) => {
    // A note's marker sits on the edge of its card.
    const framed = boxes.filter(({ shape }) => shape !== "marker");
    const holds = (outer, inner) => ["lane", "core", "band"].includes(outer.shape) && contains(outer, inner);
    expect(pairsWhere(framed, framed, (a, b) => overlap(a, b) && !holds(a, b) && !holds(b, a))).toEqual([]);
    const texts = boxes.flatMap(placedTexts);
    expect(pairsWhere(texts, texts, overlap)).toEqual([]);
  });
});

test("lines cross no text and no card", () => {
  forAllScenes(({ boxes, connectors }) => {
    const lines = connectors.map(({ id, points: [[x, y], [toX, toY]] }) => ({
      id,
      x,
      y,
      width: toX - x,
      height: toY - y,
    }));
    expect(lines.filter(({ width, height }) => Math.min(width, height) !== 0 || width + height <= 0)).toEqual(
      [],
    );
    const obstacles = [...boxes.flatMap(placedTexts), ...boxes.filter(({ icon }) => icon)];
    expect(pairsWhere(lines, obstacles, overlap)).toEqual([]);
  });
});

test("all that was written is drawn, under ids that are unique", () => {
  const inkOf = (text) => text.replace(/\s/g, "");
  forAllScenes(({ boxes, connectors }, ir) => {
    const drawn = boxes
      .flatMap(placedTexts)
      .map(({ lines }) => inkOf(lines.map(({ text }) => text).join("")));
    for (const written of textsOf(ir).map(inkOf)) {
      expect(drawn).toContain(written);
      drawn.splice(drawn.indexOf(written), 1);
    }
    for (const parts of [boxes, connectors])
      expect(new Set(parts.map(({ id }) => id)).size).toBe(parts.length);
  });
});
