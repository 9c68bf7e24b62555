import type { Scene } from "../layout/block";
import type { Weight } from "../text/measure";
import { TEXT_STYLES } from "../text/styles";
import { arimo } from "./arimo";
import { subset } from "./subset";

const BUDGET_BYTES = 6500;
/** Grid sizes in units per em, finest first. On the coarsest, a point of a 13 px letter moves by at most 0.05 px. */
const GRIDS = [1024, 512, 256, 192, 128];
const CSS_WEIGHTS: Record<Weight, number> = { regular: 400, bold: 700 };

/** `@font-face` rules for the glyphs that a scene uses, on the finest grid that fits the budget. */
export async function fontFacesFor(scene: Scene): Promise<string> {
  let css = "";
  for (const grid of GRIDS) {
    css = (await fontFace(scene, "regular", grid)) + (await fontFace(scene, "bold", grid));
    if (css.length <= BUDGET_BYTES) break;
  }
  return css;
}

async function fontFace({ boxes }: Scene, weight: Weight, grid: number): Promise<string> {
  const face = arimo(weight);
  const written = boxes
    .flatMap(({ texts }) => texts)
    .filter(({ style }) => TEXT_STYLES[style].weight === weight)
    .flatMap(({ lines }) => lines.map(({ text }) => text));
  const characters = [...new Set(written.join(""))].filter((character) => face.glyphs.has(character)).sort();
  if (characters.length === 0) return "";

  const base64 = btoa(
    Array.from(await subset(face, characters, grid), (byte) => String.fromCharCode(byte)).join(""),
  );
  return `@font-face{font-family:Arimo;font-weight:${CSS_WEIGHTS[weight]};src:url(data:font/woff2;base64,${base64})}`;
}
