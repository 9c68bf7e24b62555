// A server described by a JSON file, which overrides parts of a sound one. It runs on either SDK.
import { appendFileSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const VIEW_URI = "ui://specimen/view.html";
const specimens = new URL("../specimens/", import.meta.url);
const read = (path, base = specimens) => readFileSync(new URL(path, base), "utf8");
const described = (title, readOnlyHint) => ({
  description: `${title}.`,
  annotations: { title, readOnlyHint, destructiveHint: false, openWorldHint: false },
});

/** Request handlers by method. Each call is appended to the file that `log` names. */
function handlersFor(path) {
  const spec = JSON.parse(readFileSync(path, "utf8"));
  const html = spec.view ? read(spec.view, pathToFileURL(path)) : read("sound/complete.html");
  const inputSchema = { type: "object" };
  const examples = Object.entries(JSON.parse(read("arguments.json"))).map(([name, value]) => [
    name,
    { examples: [value] },
  ]);
  const tools = [
    { name: "look-up", inputSchema: spec.lookUpSchema ?? inputSchema, ...described("Look up", true) },
    { name: "save-list", inputSchema, ...described("Save the list", false) },
    {
      name: "model-only",
      inputSchema,
      ...described("Read the list", true),
      _meta: { ui: { visibility: ["model"] } },
    },
    {
      name: "show-list",
      inputSchema: { ...inputSchema, properties: Object.fromEntries(examples) },
      ...described("Show the list", true),
      _meta: { ui: { resourceUri: VIEW_URI } },
      ...spec.tool,
    },
  ];
  const resource = { uri: VIEW_URI, mimeType: "text/html;profile=mcp-app" };

  return {
    "tools/list": ({ params }) => {
      if (!spec.paged) return { tools };
      const page = Number(params?.cursor ?? 0);
      return { tools: [tools[page]], ...(page + 1 < tools.length && { nextCursor: String(page + 1) }) };
    },
    "tools/call": async ({ params: { name, arguments: input } }) => {
      if (name === "look-up" && spec.lookUpMs) await delay(spec.lookUpMs);
      if (spec.log) appendFileSync(spec.log, `${name} ${JSON.stringify(input)}\n`);
      if (spec.crash) {
        console.error(spec.crash);
        process.exit(3);
      }
      if (name === "look-up" && spec.lookUpResult) return spec.lookUpResult;
      if (name !== "show-list") return { content: [{ type: "text", text: `${name} ran` }] };
      return spec.result ?? JSON.parse(read("result.json"));
    },
    "resources/list": () => ({ resources: [{ ...resource, name: "View", ...spec.listing }] }),
    "resources/read": ({ params: { uri } }) => {
      if (uri !== VIEW_URI) throw Object.assign(new Error(`No resource ${uri}`), { code: -32602 });
      const body = spec.blob ? { blob: Buffer.from(html).toString("base64") } : { text: html };
      return { contents: [{ ...resource, ...body, ...spec.content }] };
    },
  };
}

const IDENTITY = [{ name: "specimen", version: "1" }, { capabilities: { tools: {}, resources: {} } }];

export async function createServerV2(path) {
  const { Server } = await import("@modelcontextprotocol/server");
  const server = new Server(...IDENTITY);
  for (const [method, handler] of Object.entries(handlersFor(path)))
    server.setRequestHandler(method, handler);
  return server;
}

export async function createServerV1(path) {
  const { Server } = await import("@modelcontextprotocol/sdk/server/index.js");
  const handlers = handlersFor(path);
  const server = new Server(...IDENTITY);
  server.fallbackRequestHandler = async (request) => {
    if (handlers[request.method]) return handlers[request.method](request);
    throw Object.assign(new Error("Method not found"), { code: -32601 });
  };
  return server;
}
