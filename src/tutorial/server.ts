import { CallToolResultSchema, ToolSchema } from "@modelcontextprotocol/core";
import { McpServer, ProtocolError, ProtocolErrorCode, type Tool } from "@modelcontextprotocol/server";
import * as z from "zod";
import { messageOf } from "../values/error-message";

/** The schema is loose about everything that a rule judges, so that the rule reports the fault and not the parser. */
const descriptionSchema = z.object({
  tools: z.array(ToolSchema.extend({ result: CallToolResultSchema })),
  resources: z.array(z.looseObject({ uri: z.string(), name: z.string(), text: z.string() })),
});

type ServerDescription = z.infer<typeof descriptionSchema>;

/** Reads `server.json`, in which a `text` of `@name` stands for the file of that name. */
export function parseServer(json: string, files: Record<string, string>): ServerDescription {
  function withFiles(key: string, value: unknown): unknown {
    if (key !== "text" || typeof value !== "string" || !value.startsWith("@")) return value;
    if (Object.hasOwn(files, value.slice(1))) return files[value.slice(1)];
    throw new Error(`There is no file ${value.slice(1)}. There are: ${Object.keys(files).join(", ")}.`);
  }
  try {
    return descriptionSchema.parse(JSON.parse(json, withFiles));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Error(`server.json cannot be read. ${reason}`, { cause: error });
  }
}

/** A real MCP server that serves the description verbatim. It avoids the SDK's helpers, which would fix its faults. */
export function createLessonServer({ tools, resources }: ServerDescription): McpServer {
  const mcp = new McpServer({ name: "daytrip", version: "1.0.0" });
  const { server } = mcp;
  server.registerCapabilities({ tools: {}, resources: {} });
  server.setRequestHandler("tools/list", () => ({
    tools: tools.map((tool) => without(tool, "result") as Tool),
  }));
  server.setRequestHandler(
    "tools/call",
    ({ params }) => (tools.find(({ name }) => name === params.name) ?? refuse(`tool ${params.name}`)).result,
  );
  server.setRequestHandler("resources/list", () => ({
    resources: resources.map((resource) => without(resource, "text") as typeof resource),
  }));
  server.setRequestHandler("resources/read", ({ params }) => {
    const resource = resources.find(({ uri }) => uri === params.uri) ?? refuse(`resource ${params.uri}`);
    return { contents: [without(resource, "name") as typeof resource] };
  });
  return mcp;
}

function without(object: object, key: string): object {
  return Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));
}

function refuse(what: string): never {
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no ${what}`);
}
