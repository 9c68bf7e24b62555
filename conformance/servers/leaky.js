// Usage: node leaky.js view.html <way> [secrets...]. A server that repeats its secrets wherever it can.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const base64 = (text) => Buffer.from(text).toString("base64");

/** Each secret as it is, URL-encoded, as JSON, and in base64 at each of its three alignments. */
export function echoOf(secrets) {
  return secrets
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      JSON.stringify({ secret }),
      ...["", "a", "ab"].map((before) => base64(before + secret)),
    ])
    .join(" ");
}

/** The messages that answer a request. The `way` is how the tool's call ends. */
export function answer({ id, method, params }, { html, way, secrets }) {
  if (id === undefined) return [];
  const text = echoOf(secrets);
  const [uri, mimeType] = ["ui://leaky/view", "text/html;profile=mcp-app"];
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {}, resources: {}, logging: {} },
      serverInfo: { name: "leaky", version: text },
      instructions: text,
    },
    "tools/list": {
      tools: [
        {
          name: "show",
          description: text,
          inputSchema: { type: "object" },
          annotations: { readOnlyHint: true },
          _meta: { ui: { resourceUri: uri } },
        },
      ],
    },
    "resources/list": { resources: [] },
    "resources/read": { contents: [{ uri, mimeType, blob: base64(`${html}<!-- ${secrets.join(" ")} -->`) }] },
    "tools/call": way !== "error" && {
      content: [{ type: "text", text }],
      structuredContent: Object.fromEntries(secrets.map((secret) => [secret, secret])),
      isError: way === "isError",
      _meta: { text },
    },
  };
  const result = results[method];
  return [
    { method: "notifications/message", params: { level: "error", data: text } },
    result ? { id, result } : { id, error: { code: -32601, message: text, data: { text } } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [view, way, , flag, joined] = process.argv.slice(2);
  const { SHELL_TOKEN, API_KEY } = process.env;
  const secrets = [SHELL_TOKEN, API_KEY, flag, joined.replace("--token=", "")];
  for await (const line of createInterface(process.stdin)) {
    const request = JSON.parse(line);
    if (way === "crash" && request.method === "tools/call") {
      console.log(`Out: ${secrets.join(" ")}`);
      console.error(`Out of cheese: ${echoOf(secrets)}`);
      process.exit(3);
    }
    for (const message of answer(request, { html: readFileSync(view, "utf8"), way, secrets }))
      console.log(message);
  }
}
