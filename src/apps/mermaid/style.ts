// How this app's diagrams differ from Mermaid's defaults. A diagram's own settings override all of these.
import type { InitializeConfig } from "mermaid";

/** Spacing is tight, because a chat is narrow and a smaller drawing needs less scaling down. */
export const SPACING: InitializeConfig = {
  flowchart: {
    nodeSpacing: 28,
    rankSpacing: 36,
    minNodeWidth: 72,
    wrappingWidth: 160,
  },
  sequence: { mirrorActors: false, height: 44, actorMargin: 40, diagramMarginX: 16 },
  class: { rankSpacing: 80 },
  er: { nodeSpacing: 48 },
  gantt: {
    useWidth: 740,
    axisFormat: "%b %e",
    barHeight: 26,
    barGap: 8,
    fontSize: 13,
    sectionFontSize: 13,
  },
};

/** Colours for the default and dark themes. Lines are fainter than nodes, and Gantt bars use the nodes' colours. */
const COLOURS: Record<string, [light: string, dark: string]> = {
  lineColor: ["#666c8a", "#9ba1bd"],
  signalColor: ["#555b7a", "#b4b9d0"],
  sequenceNumberColor: ["#ffffff", "#1a1b20"],
  actorLineColor: ["#cfd2e0", "#454960"],
  noteBkgColor: ["#fff8db", "#3a3318"],
  noteBorderColor: ["#e6c75a", "#a68c35"],
  noteTextColor: ["#1f2240", "#f5ecc8"],
  gridColor: ["#dfe1ea", "#3a3d4d"],
  sectionBkgColor: ["#b4b7ee", "#4b4f8f"],
  sectionBkgColor2: ["#b4b7ee", "#4b4f8f"],
  altSectionBkgColor: ["#ffffff", "#1a1b20"],
  taskBkgColor: ["#e3e5fd", "#2c2e5e"],
  activeTaskBkgColor: ["#ccfbf1", "#134e4a"],
  activeTaskBorderColor: ["#14b8a6", "#2dd4bf"],
  doneTaskBkgColor: ["#eceef3", "#2e303b"],
  doneTaskBorderColor: ["#a9adbf", "#6b7085"],
  critBkgColor: ["#ffe0e3", "#5c1f2b"],
  critBorderColor: ["#f0627a", "#fb7185"],
};

export function themeVariablesFor(theme: string | undefined): Record<string, string> {
  if (theme !== "default" && theme !== "dark") return {};
  const colours = Object.entries(COLOURS).map(([name, [light, dark]]) => [
    name,
    theme === "dark" ? dark : light,
  ]);
  return { ...Object.fromEntries(colours), strokeWidth: "1.5px" };
}
