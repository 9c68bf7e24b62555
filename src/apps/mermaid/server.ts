import {
  registerAppResource,
  registerAppTool,
  RESOURCE_MIME_TYPE,
} from "@modelcontextprotocol/ext-apps/server";
import { McpServer, type CallToolResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { LoadView } from "../load-view";
import { GET_DRAFT, MAX_SOURCE_LENGTH, SAVE_DRAFT, THEMES } from "./contract";
import { DRAFT_ID, newDraftId, type Drafts } from "./drafts";
import { fenced, sourceOf } from "./source";

const VIEW_URI = "ui://mermaid/view.html";
const READS_ONLY = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };
const EXAMPLE = "flowchart LR\n  idea([Idea]) --> draft[Draft]\n  draft --> review[Review]";
/** A longer source is not repeated in the result, where it would crowd the model's context. */
const MAX_ECHOED_BYTES = 20_000;

const source = z.string().max(MAX_SOURCE_LENGTH);
const draftId = z.string().regex(DRAFT_ID).describe("From the result of render-mermaid");

// Models tend to write fields in schema order, so the title and theme are known before drawing starts.
const renderInput = z.object({
  title: z.string().max(200).optional().describe("A short heading"),
  theme: z
    .enum(THEMES)
    .optional()
    .describe('Leave it out, or give "default", to follow the light or dark of the chat'),
  code: source.optional().meta({
    description: "Required. Mermaid source, one statement a line, without a Markdown fence",
    examples: [EXAMPLE],
  }),
  diagram: source.optional().describe("Another name for code"),
});

export function createMermaidServer(loadView: LoadView, drafts: Drafts): McpServer {
  const server = new McpServer({ name: "viewlab-mermaid", version: "1.0.0" });

  registerAppTool(
    server,
    "render-mermaid",
    {
      title: "Render a Mermaid diagram",
      description:
        "Shows the user a Mermaid diagram, drawn while you write it: flowchart, sequence, class, state, ER, " +
        "gantt, pie, mindmap or any other type. The user can zoom, edit and export it. " +
        "A syntax error comes back with its line; fix it and call again.",
      inputSchema: renderInput,
      annotations: { title: "Render a Mermaid diagram", ...READS_ONLY },
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    render,
  );
  registerDraftTools(server, drafts);

  registerAppResource(server, "Mermaid diagram", VIEW_URI, {}, async () => ({
    contents: [
      {
        uri: VIEW_URI,
        mimeType: RESOURCE_MIME_TYPE,
        text: await loadView(),
        _meta: { ui: { prefersBorder: true } },
      },
    ],
  }));
  return server;
}

async function render(input: z.infer<typeof renderInput>): Promise<CallToolResult> {
  const code = sourceOf(input);
  if (code.trim() === "") return { ...textResult('Give the Mermaid source in "code".'), isError: true };

  // The engine is loaded on demand, because it is most of the server's code.
  const { draw, describeProblem } = await import("./engine");
  const { drawing, problem } = await draw(code);
  // A broken diagram gets an id too, since the user may fix it in the editor.
  const _meta = { draftId: newDraftId() };
  if (problem)
    return {
      ...textResult(`This diagram cannot be drawn. ${describeProblem(problem)}`),
      isError: true,
      _meta,
    };

  const short = new TextEncoder().encode(JSON.stringify(code)).length <= MAX_ECHOED_BYTES;
  const body = short ? fenced(code) : `${code.split("\n").length} lines of Mermaid, too many to repeat here.`;
  return {
    ...textResult(`${input.title || "Diagram"}:\n\n${body}`),
    // The id is in both `structuredContent` and `_meta`, because some hosts drop one of them on the way to the View.
    structuredContent: { diagramType: drawing.type, ..._meta },
    _meta,
  };
}

function registerDraftTools(server: McpServer, drafts: Drafts): void {
  const _meta = { ui: { visibility: ["app"] } };
  server.registerTool(
    SAVE_DRAFT,
    {
      description: "Keeps the user's edits to one diagram, for when its View is mounted again.",
      inputSchema: z.object({
        draftId,
        code: source,
        editedAt: z.number().nonnegative().optional().describe("In milliseconds; the latest edit wins"),
      }),
      annotations: {
        title: "Save a draft",
        readOnlyHint: false,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      },
      _meta,
    },
    ({ draftId: id, code, editedAt = Date.now() }) => {
      drafts.save(id, { code, editedAt });
      return textResult("The draft is saved.");
    },
  );
  server.registerTool(
    GET_DRAFT,
    {
      description: "Gives the user's edits to one diagram, if there are any.",
      inputSchema: z.object({ draftId }),
      annotations: { title: "Get a draft", ...READS_ONLY },
      _meta,
    },
    ({ draftId: id }) => {
      const draft = drafts.get(id) ?? null;
      return {
        ...textResult(draft ? "There is a draft." : "There is no draft."),
        structuredContent: { draft },
      };
    },
  );
}

function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}
