import cyrillic400 from "@fontsource/arimo/files/arimo-cyrillic-400-normal.woff?inline";
import greek400 from "@fontsource/arimo/files/arimo-greek-400-normal.woff?inline";
import hebrew400 from "@fontsource/arimo/files/arimo-hebrew-400-normal.woff?inline";
import latin400 from "@fontsource/arimo/files/arimo-latin-400-normal.woff?inline";
import latinExt400 from "@fontsource/arimo/files/arimo-latin-ext-400-normal.woff?inline";
import vietnamese400 from "@fontsource/arimo/files/arimo-vietnamese-400-normal.woff?inline";
import cyrillic700 from "@fontsource/arimo/files/arimo-cyrillic-700-normal.woff?inline";
import greek700 from "@fontsource/arimo/files/arimo-greek-700-normal.woff?inline";
import hebrew700 from "@fontsource/arimo/files/arimo-hebrew-700-normal.woff?inline";
import latin700 from "@fontsource/arimo/files/arimo-latin-700-normal.woff?inline";
import latinExt700 from "@fontsource/arimo/files/arimo-latin-ext-700-normal.woff?inline";
import vietnamese700 from "@fontsource/arimo/files/arimo-vietnamese-700-normal.woff?inline";
import { unzlibSync } from "fflate";
import { createFont, type TTF } from "fonteditor-core";
import type { Weight } from "../text/measure";

export interface Face {
  /** The tables that do not depend on the glyphs. */
  tables: TTF.TTFObject;
  glyphs: Map<string, TTF.Glyph>;
}

/** Arimo is © The Arimo Project Authors, under the SIL Open Font License 1.1. Its package has a file per script. */
const FILES: Record<Weight, string[]> = {
  regular: [latin400, latinExt400, vietnamese400, greek400, cyrillic400, hebrew400],
  bold: [latin700, latinExt700, vietnamese700, greek700, cyrillic700, hebrew700],
};

const faces: Partial<Record<Weight, Face>> = {};

export function arimo(weight: Weight): Face {
  return (faces[weight] ??= merge(FILES[weight].map(readWoff)));
}

function readWoff(dataUrl: string): TTF.TTFObject {
  const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
  const inflate = (deflated: number[]): number[] => [...unzlibSync(Uint8Array.from(deflated))];
  return createFont(bytes.buffer, { type: "woff", compound2simple: true, inflate }).get();
}

function merge(fonts: TTF.TTFObject[]): Face {
  const glyphs = fonts
    .flatMap((font) => font.glyf)
    .flatMap((glyph) => (glyph.unicode ?? []).map((code) => [String.fromCodePoint(code), glyph] as const))
    // Browsers draw control and format characters as nothing, whatever the font says.
    .filter(([character]) => !/\p{C}/u.test(character));
  return { tables: fonts[0] as TTF.TTFObject, glyphs: new Map(glyphs) };
}
