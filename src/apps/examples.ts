// The one list of built-in apps. Each has its View at `<name>/view.html` and its recordings in `recordings/<name>`.
import type { McpServer } from "@modelcontextprotocol/server";
import type { LoadView } from "./load-view";

/**
 * Over HTTP every request gets a new server, so state that must outlive a request has to be kept outside the factory.
 */
export type ServerFactory = () => McpServer;

interface Example {
  title: string;
  description: string;
  /** The file in its recordings folder, without `.json`, that plays when the user gives no input. */
  defaultRecording: string;
  start(loadView: LoadView): Promise<ServerFactory>;
}

export const EXAMPLES = {
  mermaid: {
    title: "Mermaid",
    description: "Draws Mermaid diagrams while the model writes them, and lets you edit and export them.",
    defaultRecording: "flowchart",
    async start(loadView) {
      const { createMermaidServer } = await import("./mermaid/server");
      const drafts = new (await import("./mermaid/drafts")).Drafts();
      return () => createMermaidServer(loadView, drafts);
    },
  },
  architecture: {
    title: "Architecture",
    description: "Draws layered system diagrams from a description without coordinates, box by box.",
    defaultRecording: "three-tier",
    async start(loadView) {
      const { createArchitectureServer } = await import("./architecture/server");
      const { RenderStore } = await import("./architecture/render-store");
      const renders = new RenderStore();
      return () => createArchitectureServer(loadView, renders);
    },
  },
} satisfies Record<string, Example>;

export type ExampleName = keyof typeof EXAMPLES;

export const EXAMPLE_NAMES = Object.keys(EXAMPLES) as ExampleName[];

export function exampleNamed(word: string, prefix = ""): ExampleName {
  const found = EXAMPLE_NAMES.find((known) => prefix + known === word);
  if (found) return found;
  throw new Error(
    `There is no ${word}. Choose from: ${EXAMPLE_NAMES.map((name) => prefix + name).join(", ")}.`,
  );
}

/** Where the build puts an app's View, from the root of the site. */
export function viewPathOf(name: string): string {
  return `apps/${name}.html`;
}
