import { COLOR_FAMILIES, COLOR_NAMES, type FamilyName, type Theme } from "../description/colors";
import { TEXT_STYLES } from "../text/styles";

export const NEUTRALS = {
  light: {
    page: "#ffffff",
    lane: "#f5f6f8",
    card: "#ffffff",
    edge: "#d9dde4",
    wire: "#758094",
    strong: "#18202e",
    soft: "#525c6e",
  },
  dark: {
    page: "#191a1f",
    lane: "#212329",
    card: "#1b1d23",
    edge: "#383c47",
    wire: "#8790a1",
    strong: "#eceef3",
    soft: "#aeb5c3",
  },
} satisfies Record<Theme, Record<string, string>>;

/** The fallbacks have Arimo's advances, so a diagram without embedded fonts fits its boxes too. */
const FONT_STACK = "Arimo,Liberation Sans,Arial,Helvetica,sans-serif";

/**
 * Uses plain classes and `currentColor` instead of CSS variables, which not all editors and converters support. The
 * rules are scoped, since a diagram may be pasted into a page.
 */
export function stylesheet(family: FamilyName, theme: Theme): string {
  const { page, lane, card, edge, wire, strong, soft } = NEUTRALS[theme];
  const inks = { strong, soft, accent: "currentColor" };
  const rules: [string, string][] = [
    [
      "text",
      `font-family:${FONT_STACK};font-kerning:none;font-variant-ligatures:none;text-rendering:geometricPrecision`,
    ],
    [".page", `fill:${page}`],
    [".lane", `fill:${lane};stroke:${edge}`],
    [".core", `fill:none;stroke:${wire};stroke-width:1.5`],
    [".band", "fill:currentColor;fill-opacity:.07;stroke:currentColor;stroke-opacity:.22"],
    [".card", `fill:${card};stroke:currentColor;stroke-opacity:.42`],
    [".tint", "fill:currentColor;fill-opacity:.1;stroke:currentColor;stroke-width:1.5"],
    [".dashed", "stroke-dasharray:4 3;stroke-opacity:1"],
    [".marker", `fill:${page};stroke:${strong}`],
    [".icon", "fill:none;stroke:currentColor;stroke-width:1.9;stroke-linecap:round;stroke-linejoin:round"],
    [".line", `fill:none;stroke:${wire};stroke-width:1.4;stroke-linecap:round;stroke-linejoin:round`],
    ...Object.entries(TEXT_STYLES).map(([name, { size, weight, ink }]): [string, string] => [
      `.${name}`,
      `font-size:${size}px;${weight === "bold" ? "font-weight:700;" : ""}fill:${inks[ink]}`,
    ]),
    ...COLOR_NAMES.map((name): [string, string] => [
      `.${name}`,
      `color:${COLOR_FAMILIES[family].colors[name][theme]}`,
    ]),
  ];
  return rules.map(([selector, declarations]) => `.${family} ${selector}{${declarations}}`).join("");
}
