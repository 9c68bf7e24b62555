import type { JsonObject } from "../../values/json";

export interface OfferedTool {
  name: string;
  description?: string;
  inputSchema: JsonObject;
}

/** A call that the model has made in an earlier turn, and what it is told of the result. */
export interface Answered {
  name: string;
  arguments: JsonObject;
  text: string;
  isError: boolean;
}

/** How to ask one kind of endpoint for a streamed answer. */
export interface Api {
  label: string;
  /** Suggestions for the form. None is used unless the user enters it. */
  baseUrls: string[];
  /** Appended to the base URL. Whether that ends in /v1 follows the convention of the provider's SDK. */
  path: string;
  headers(key: string): Record<string, string>;
  body(tools: OfferedTool[]): JsonObject;
  /** One earlier turn: the model's calls, and then their results. */
  messages(turn: (Answered & { id: string })[]): JsonObject[];
}

/** Anthropic requires a limit. */
const MAX_TOKENS = 8192;

export const APIS = {
  anthropic: {
    label: "Anthropic",
    baseUrls: ["https://api.anthropic.com"],
    path: "/v1/messages",
    headers: (key) => ({
      ...(key && { authorization: `Bearer ${key}` }),
      "anthropic-version": "2026-10-21",
      "anthropic-dangerous-direct-browser-access": "true",
    }),
    body: (tools) => ({
      max_tokens: MAX_TOKENS,
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        input_schema: inputSchema,
        // Otherwise each value is held back until it is whole.
        eager_input_streaming: true,
      })),
    }),
    messages: (turn) => [
      {
        role: "assistant",
        content: turn.map(({ id, name, arguments: input }) => ({ type: "tool_use", id, name, input })),
      },
      {
        role: "user",
        content: turn.map(({ id, text, isError }) => ({
          type: "tool_result",
          tool_use_id: id,
          content: text,
          is_error: isError,
        })),
      },
    ],
  },
  openai: {
    label: "OpenAI-compatible",
    baseUrls: ["https://api.openai.com/v1", "http://localhost:11434/v1"],
    path: "/chat/completions",
    headers: (key) => ({ ...(key && { authorization: `Bearer ${key}` }) }),
    body: (tools) => ({
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: "function",
        function: { name, description, parameters: inputSchema },
      })),
    }),
    messages: (turn) => [
      {
        role: "assistant",
        tool_calls: turn.map(({ id, name, arguments: given }) => ({
          id,
          type: "function",
          function: { name, arguments: JSON.stringify(given) },
        })),
      },
      ...turn.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
    ],
  },
} satisfies Record<string, Api>;

/** The URL to post to. The base URL may already end in some or all of the API's path. */
export function endpointOf({ path }: Api, baseUrl: string): URL {
  const url = parseBaseUrl(baseUrl);
  const base = url.pathname.replace(/\/+$/, "");
  const overlap = [path, path.slice(0, path.lastIndexOf("/"))].find((part) => base.endsWith(part)) ?? "";
  url.pathname = base + path.slice(overlap.length);
  return url;
}

/** The errors do not quote the text, since it may be an API key that was pasted into the wrong field. */
export function parseBaseUrl(text: string): URL {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    throw new Error("The base URL must be a full address that begins with https:// or http://.");
  const url = new URL(text);
  if (url.username || url.password) throw new Error("The base URL must not hold credentials.");
  return url;
}

/** Gives each tool a unique name that these APIs accept. MCP also allows dots, slashes and longer names. */
export function byApiName(tools: OfferedTool[]): Map<string, OfferedTool> {
  const named = new Map<string, OfferedTool>();
  for (const tool of tools) {
    const plain = tool.name.replace(/[^\w-]/g, "_").slice(0, 64);
    let name = plain;
    for (let number = 2; named.has(name); number++) name = `${plain.slice(0, 58)}_${number}`;
    named.set(name, tool);
  }
  return named;
}
