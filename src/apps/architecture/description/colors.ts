export const COLOR_NAMES = ["slate", "blue", "teal", "green", "amber", "red", "pink", "violet"] as const;
export type ColorName = (typeof COLOR_NAMES)[number];

export const FAMILY_NAMES = ["standard", "accessible"] as const;
export type FamilyName = (typeof FAMILY_NAMES)[number];

export type Theme = "light" | "dark";

interface Family {
  description: string;
  colors: Record<ColorName, Record<Theme, string>>;
}

/** Every family has the same colour names, so that a description can switch family without any other change. */
export const COLOR_FAMILIES: Record<FamilyName, Family> = {
  standard: {
    description: "The default. Each colour has a contrast of at least 4.5:1 with the page.",
    colors: {
      slate: { light: "#526077", dark: "#a3b0c4" },
      blue: { light: "#1f5fd1", dark: "#7fb0ff" },
      teal: { light: "#0b7285", dark: "#55cbdc" },
      green: { light: "#20773f", dark: "#6fd392" },
      amber: { light: "#a15807", dark: "#f0b854" },
      red: { light: "#c42b2b", dark: "#ff8f87" },
      pink: { light: "#b52a78", dark: "#f790c6" },
      violet: { light: "#6a43d0", dark: "#b7a0ff" },
    },
  },
  accessible: {
    description: "For projectors, print and low vision. Each colour has a contrast of at least 7:1.",
    colors: {
      slate: { light: "#2f3745", dark: "#d5dbe6" },
      blue: { light: "#0643a8", dark: "#a3c8ff" },
      teal: { light: "#005563", dark: "#7fe3f0" },
      green: { light: "#14592c", dark: "#9be8b4" },
      amber: { light: "#734100", dark: "#ffd37d" },
      red: { light: "#9c1313", dark: "#ffb3ad" },
      pink: { light: "#8c1459", dark: "#ffb5dc" },
      violet: { light: "#4f28ad", dark: "#d0c1ff" },
    },
  },
};
