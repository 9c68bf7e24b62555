import type { Description } from "./description/schema";
import { layOut } from "./layout/layout";
import { drawSvg } from "./svg/draw";

export async function render(description: Description, embedFonts: boolean): Promise<string> {
  const scene = layOut(description);
  // The outlines and the compressor are large, and most renders need neither.
  const fontFaces = embedFonts ? await (await import("./fonts/embed")).fontFacesFor(scene) : "";
  return drawSvg(scene, description, fontFaces);
}
