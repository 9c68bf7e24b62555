import { createFont, type TTF } from "fonteditor-core";
import { compress } from "woff2-encoder";
import type { Face } from "./arimo";

/** The glyph for a character that none of the reader's fonts has. It is a hollow box, so that the gap is visible. */
const MISSING = {
  advanceWidth: 1280,
  xMin: 128,
  xMax: 1152,
  yMax: 1408,
  contours: [square([128, 1152], [0, 1408]), square([256, 1024], [128, 1280]).reverse()],
} as TTF.Glyph;

function square([left, right]: [number, number], [bottom, top]: [number, number]): TTF.Contour {
  const corners = [
    { x: left, y: bottom },
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
  ];
  return corners.map((corner) => ({ ...corner, onCurve: true }));
}

/**
 * A WOFF2 file with just these characters, without hints or layout tables.
 * Outlines are most of what is left, and they shrink with the grid that their points are rounded to.
 */
export function subset(
  { tables, glyphs }: Face,
  characters: string[],
  unitsPerEm: number,
): Promise<Uint8Array> {
  const scale = unitsPerEm / Number(tables.head.unitsPerEm);
  const kept = characters.flatMap((character) => {
    const glyph = glyphs.get(character);
    return glyph ? { ...scaleGlyph(glyph, scale), unicode: [character.codePointAt(0) ?? 0] } : [];
  });
  const [ascent, descent] = [Math.round(tables.hhea.ascent * scale), Math.round(tables.hhea.descent * scale)];

  const font = createFont();
  const blank = font.get();
  font.set({
    ...blank,
    // The date is fixed, so that a description always gives the same bytes. The font writer would treat 0 as "now".
    head: { ...blank.head, unitsPerEm, created: 1, modified: 1 },
    hhea: { ...blank.hhea, ascent, descent, lineGap: 0 },
    "OS/2": {
      ...blank["OS/2"],
      usWeightClass: tables["OS/2"].usWeightClass,
      sTypoAscender: ascent,
      sTypoDescender: descent,
      sTypoLineGap: 0,
      usWinAscent: ascent,
      usWinDescent: -descent,
    },
    name: { fontFamily: "Arimo" } as TTF.Name,
    post: { ...blank.post, format: 3 },
    glyf: [scaleGlyph(MISSING, scale), ...kept],
  } as TTF.TTFObject);
  return compress(new Uint8Array(font.write({ type: "ttf", toBuffer: false }) as ArrayBuffer));
}

function scaleGlyph(
  { contours = [], advanceWidth, xMin = 0, xMax = 0, yMin = 0, yMax = 0 }: TTF.Glyph,
  scale: number,
): TTF.Glyph {
  const snap = (value: number): number => Math.round(value * scale);
  return {
    contours: contours.map((contour) =>
      contour.map(({ x, y, onCurve }) => ({ x: snap(x), y: snap(y), onCurve })),
    ),
    // Rounded down, so that a line is never wider than it was measured.
    advanceWidth: Math.floor(advanceWidth * scale),
    leftSideBearing: snap(xMin),
    xMin: snap(xMin),
    xMax: snap(xMax),
    yMin: snap(yMin),
    yMax: snap(yMax),
  } as TTF.Glyph;
}
