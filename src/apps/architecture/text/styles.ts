import type { Font } from "./measure";

interface TextStyle extends Font {
  lineHeight: number;
  /** `accent` is the colour of the box that the text is in. */
  ink: "strong" | "soft" | "accent";
}

/** The layout measures with these, and the stylesheet is made from them. */
export const TEXT_STYLES = {
  title: { size: 22, lineHeight: 28, weight: "bold", ink: "strong" },
  subtitle: { size: 13, lineHeight: 19, weight: "regular", ink: "soft" },
  zone: { size: 14, lineHeight: 18, weight: "bold", ink: "strong" },
  heading: { size: 12, lineHeight: 16, weight: "bold", ink: "accent" },
  name: { size: 13, lineHeight: 17, weight: "bold", ink: "strong" },
  detail: { size: 12, lineHeight: 16, weight: "regular", ink: "soft" },
  tech: { size: 11, lineHeight: 15, weight: "regular", ink: "accent" },
  wire: { size: 11, lineHeight: 14, weight: "regular", ink: "soft" },
  number: { size: 10, lineHeight: 16, weight: "regular", ink: "strong" },
} satisfies Record<string, TextStyle>;

export type StyleName = keyof typeof TEXT_STYLES;
