import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";

/** Red, green and blue up to 255, and opacity up to 1. */
export type Colour = [number, number, number, number];

const HOST_BACKDROPS: Record<McpUiTheme, Colour> = { light: [255, 255, 255, 1], dark: [25, 26, 31, 1] };

const parsed = new Map<string, Colour>();
let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/**
 * Paints the colour on a canvas and reads it back, which is the only way that works for every colour space.
 */
export function parseColour(css: string): Colour {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (pixel && !parsed.has(css)) {
    pixel.clearRect(0, 0, 1, 1);
    // An invalid colour, such as `none`, leaves the earlier one in place.
    for (const colour of ["transparent", css]) pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
    parsed.set(css, [red, green, blue, alpha / 255]);
  }
  return parsed.get(css) ?? [0, 0, 0, 0];
}

/** What lies behind a page that paints no background of its own. */
export function backdropFor(theme: McpUiTheme): Colour {
  // Browsers give a document an opaque canvas of its own if it cannot follow its frame's scheme.
  const declared =
    getComputedStyle(document.documentElement).colorScheme.replace("normal", "") ||
    (document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "");
  if (!declared.includes("dark")) return HOST_BACKDROPS.light;
  return HOST_BACKDROPS[declared.includes("light") ? theme : "dark"];
}

export function over([red, green, blue, alpha]: Colour, behind: Colour, opacity = 1): Colour {
  const mix = (top: number, bottom: number): number =>
    Math.round(top * alpha * opacity + bottom * (1 - alpha * opacity));
  return [mix(red, behind[0]), mix(green, behind[1]), mix(blue, behind[2]), 1];
}

/** WCAG's ratio, from 1 for none to 21 for black on white. */
export function contrastRatio(one: Colour, other: Colour): number {
  const luminances = [one, other].map((colour) => luminanceOf(colour) + 0.05);
  return Math.max(...luminances) / Math.min(...luminances);
}

export function luminanceOf([red, green, blue]: Colour): number {
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

function linear(channel: number): number {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
}
