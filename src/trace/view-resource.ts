import { fromBase64 } from "@exodus/bytes/base64.js";
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import type { Tool } from "@modelcontextprotocol/client";
import {
  RESOURCE_MIME_TYPE,
  type McpUiResourceCsp,
  type McpUiResourceMeta,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { excerpt } from "../values/excerpt";
import { dig, listAt, stringAt } from "../values/json";
import { finalRound, paramsOf, replyTo, sentBy, type MessageEvent } from "./queries";
import type { Trace, TraceEvent } from "./trace";

export interface ViewResource {
  /** The last part of its URI, for locating errors. */
  name: string;
  html: string;
  /** As the server sent it, so any field may have the wrong type. */
  meta: McpUiResourceMeta;
  /** True if the content item has no metadata, so that `meta` comes from the `resources/list` entry. */
  metaFromListing: boolean;
  /** The metadata of the `resources/list` entry, whether or not `meta` comes from it. */
  listedMeta?: unknown;
  /** The lists of `openai/widgetCSP`, under the names that the specification gives them. */
  openaiCsp?: McpUiResourceCsp;
  /** What `openai/widgetDomain` gives in place of `ui.domain`. */
  openaiDomain?: string;
  /** Why other hosts cannot show the View. Present only if the server offers it in ChatGPT's older way. */
  onlyForOpenai?: string;
}

const OPENAI_TEMPLATE = "openai/outputTemplate";
const OPENAI_MIME_TYPE = "text/html+skybridge";
const PORTING = `To port it, name the View in the tool's _meta.ui.resourceUri, serve it as "${RESOURCE_MIME_TYPE}", and use App from @modelcontextprotocol/ext-apps in place of window.openai. That works in ChatGPT too. To try it as it is, choose the host chatgpt.`;

type ViewLookup =
  { view: ViewResource; event: TraceEvent } | { view?: undefined; problem: string; event?: TraceEvent };

/** Whatever the tool names as its View, valid or not. `undefined` for a tool without one. */
export function resourceUriOf(tool: Tool): unknown {
  return standardUriOf(tool) ?? dig(tool._meta, OPENAI_TEMPLATE);
}

function standardUriOf(tool: Tool): unknown {
  return dig(tool._meta, "ui", "resourceUri") ?? dig(tool._meta, "ui/resourceUri");
}

export function isUiUri(uri: unknown): uri is string {
  return typeof uri === "string" && uri.startsWith("ui://");
}

export function readsOf(discovery: Trace, uri: string): MessageEvent[] {
  return sentBy(discovery, "host", "resources/read").filter((event) => dig(paramsOf(event), "uri") === uri);
}

/**
 * Builds the View from a server's answers during discovery, or says why that fails. By default, ChatGPT's
 * older declarations are accepted too.
 */
export function findView(discovery: Trace, tool: Tool, host = { openaiBridge: true }): ViewLookup {
  const uri = resourceUriOf(tool);
  if (!isUiUri(uri)) {
    return {
      problem: `The tool's ${standardUriOf(tool) === undefined ? OPENAI_TEMPLATE : "_meta.ui.resourceUri"} is ${JSON.stringify(uri)}. It must start with ui://.`,
    };
  }
  const read = finalRound(discovery, readsOf(discovery, uri));
  const reply = read && replyTo(discovery, read);
  if (!reply) return { problem: `The server never answered resources/read for ${uri}.`, event: read };

  const refuse = (problem: string): ViewLookup => ({ problem, event: reply });
  const error = stringAt(reply.message, "error", "message");
  if (error !== undefined) {
    return refuse(
      `Reading ${uri} failed: ${excerpt(error, 400)}. Register a resource under exactly this URI.`,
    );
  }
  const contents = listAt(reply.message, "result", "contents");
  const item = contents.find((candidate) => dig(candidate, "uri") === uri) ?? contents[0];
  const html = textOf(item);
  if (html === undefined)
    return refuse(`${uri} has no content. Return the HTML as text, or as a base64 blob.`);

  const mimeType = stringAt(item, "mimeType");
  const type = mimeType?.replace(/;\s+/g, ";").toLowerCase();
  const onlyForOpenai = [
    ...(standardUriOf(tool) === undefined ? [`the tool names its View only in ${OPENAI_TEMPLATE}`] : []),
    ...(type === OPENAI_MIME_TYPE ? [`${uri} has the MIME type ${OPENAI_MIME_TYPE}`] : []),
  ].join(", and ");
  if (onlyForOpenai && !host.openaiBridge)
    return refuse(
      `This app is written for ChatGPT, and other hosts do not show it: ${onlyForOpenai}. ${PORTING}`,
    );
  if (type !== RESOURCE_MIME_TYPE && type !== OPENAI_MIME_TYPE) {
    const found = mimeType ? `the MIME type ${excerpt(mimeType)}` : "no MIME type";
    return refuse(`${uri} has ${found}. Set mimeType to "${RESOURCE_MIME_TYPE}" on the content item.`);
  }
  if (!/<[a-z]/i.test(html)) return refuse(`${uri} holds no HTML. It reads: "${excerpt(html)}".`);

  const [ownMeta, listedMeta] = [item, listingOf(discovery, uri)].map((holder) => dig(holder, "_meta", "ui"));
  const meta = (ownMeta ?? listedMeta ?? {}) as McpUiResourceMeta;
  const name = uri.slice(uri.lastIndexOf("/") + 1);
  const forOpenai = {
    openaiCsp: openaiCspOf(item),
    openaiDomain: stringAt(item, "_meta", "openai/widgetDomain"),
    onlyForOpenai: onlyForOpenai || undefined,
  };
  return { view: { name, html, meta, metaFromListing: !ownMeta, listedMeta, ...forOpenai }, event: reply };
}

function openaiCspOf(item: unknown): McpUiResourceCsp | undefined {
  const csp = dig(item, "_meta", "openai/widgetCSP");
  const lists = ["connect", "resource", "frame"].map((kind) => [
    `${kind}Domains`,
    listAt(csp, `${kind}_domains`),
  ]);
  return csp === undefined ? undefined : Object.fromEntries(lists);
}

function textOf(item: unknown): string | undefined {
  const blob = stringAt(item, "blob");
  try {
    return stringAt(item, "text") ?? (blob && legacyHookDecode(fromBase64(blob.replace(/\s/g, ""))));
  } catch {
    return undefined;
  }
}

function listingOf(discovery: Trace, uri: string): unknown {
  return sentBy(discovery, "server")
    .flatMap((reply) => listAt(reply.message, "result", "resources"))
    .find((resource) => dig(resource, "uri") === uri);
}
