// Mermaid needs no DOM, so the server checks a source with the code that the View draws it with.
import mermaid, { MermaidError, type InitializeConfig } from "mermaid";
import { MAX_SOURCE_LENGTH } from "./contract";
import { SPACING, themeVariablesFor } from "./style";

export interface Appearance {
  theme: "default" | "dark" | "forest" | "neutral";
  fontFamily?: string;
}

export interface Drawing {
  svg: string;
  type: string;
  /** Whether the drawing is made for a dark background. The source can override the theme that was asked for. */
  dark: boolean;
  /** Whether the drawing shows nothing, as when the source is only a header, which is valid. */
  empty: boolean;
}

export interface Problem {
  message: string;
  line?: number;
}

export type Outcome = { drawing: Drawing; problem?: never } | { problem: Problem; drawing?: never };

const CONFIG: InitializeConfig = { ...SPACING, securityLevel: "strict", maxTextSize: MAX_SOURCE_LENGTH };

export async function draw(source: string, appearance: Appearance = { theme: "default" }): Promise<Outcome> {
  if (source.trim() === "") return { problem: { message: "There is no Mermaid source." } };
  try {
    const config = { ...CONFIG, ...appearance };
    const { theme } = (await mermaid.prepare(source, { config })).config;
    const { svg, diagramType } = await mermaid.render("drawing", source, {
      config: { ...config, themeVariables: themeVariablesFor(theme) },
    });
    const dark = String(theme).includes("dark");
    return { drawing: { svg, type: diagramType, dark, empty: !/<text| data-id=/.test(svg) } };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export function describeProblem({ message, line }: Problem): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

function problemOf(error: unknown): Problem {
  if (!(error instanceof MermaidError)) return { message: String(error) };
  if (error.code === "UNSUPPORTED_DIAGRAM")
    return { message: "Begin with a diagram type, such as flowchart or sequenceDiagram.", line: error.line };
  return { message: error.shortMessage, line: error.code === "LIMIT" ? undefined : error.line };
}
