// Builds Traces by hand, so that rules are tested without a browser.
import { Judge } from "../judge/verdict";
import { SPEC_TRAITS } from "../profiles/traits";
import { buildSuite, preparePartials } from "../scenarios/suite";
import { findView } from "../trace/view-resource";

const URI = "ui://test/view.html";
const TOOL = { name: "show", inputSchema: { type: "object" }, _meta: { ui: { resourceUri: URI } } };
const READ_ONLY_TOOL = {
  name: "look-up",
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
};
const MODEL_TOOL = {
  name: "private",
  inputSchema: { type: "object" },
  _meta: { ui: { visibility: ["model"] } },
};
const ARGUMENTS = { title: "A picnic", items: [] };

export const message = (from, to, fields) => ({
  kind: "message",
  from,
  to,
  message: { jsonrpc: "2.0", ...fields },
});
export const fromView = (fields) => message("view", "host", fields);
export const toView = (fields) => message("host", "view", fields);
export const ask = (method, params = {}) => fromView({ id: 7, method, params });
export const partial = (value) =>
  toView({ method: "ui/notifications/tool-input-partial", params: { arguments: value } });
export const input = toView({ method: "ui/notifications/tool-input", params: { arguments: ARGUMENTS } });
export const teardown = toView({ id: 99, method: "ui/resource-teardown", params: {} });
export const teardownReply = fromView({ id: 99, result: {} });
export const size = (height) => fromView({ method: "ui/notifications/size-changed", params: { height } });
export const thrown = (text, at) => ({ kind: "error", message: text, at });
export const result = (params) =>
  toView({ method: "ui/notifications/tool-result", params: { content: [], ...params } });
export const click = { kind: "click", target: "<button>" };
export const glance = (fresh, rest) => ({
  kind: "glance",
  fresh,
  fingerprint: fresh,
  placeholders: [],
  errors: [],
  ...rest,
});
export const caveat = (cause) => ({ kind: "caveat", cause, text: `A caveat: ${cause}.` });
export const halt = (cause) => ({ kind: "halt", cause, text: `Halted: ${cause}.` });

/** A node is a text, or the fields in which it differs from a paragraph. */
export function picture(label, nodes, measures = {}) {
  const full = nodes.map((node, index) => ({
    path: `/p:${index}`,
    looks: "",
    ink: "content",
    ...(typeof node === "string" ? { text: node } : { text: "", ...node }),
  }));
  return {
    kind: "picture",
    label,
    picture: {
      nodes: full,
      fonts: [],
      frameHeight: 150,
      inkBottom: 20,
      squeezedHeight: 0,
      overflowWidth: 0,
      changedAtMs: 0,
      spunMs: 0,
      ...measures,
    },
  };
}

/** The two pictures of a View that has come to rest. */
export const settled = (nodes, measures) => [
  picture("final", nodes, measures),
  picture("later", nodes, measures),
];

const traceOf = (scenario, events) => ({
  version: 1,
  scenario,
  events: events.flat().map((event, index) => ({ atMs: 0, viewMs: 0, ...event, index })),
});

/** Judges runs that are given by scenario name. The baseline is the plain run unless given, and the rest are empty. */
export async function judged(rule, runs, { tool, content, reply, host, server } = {}) {
  const item = { uri: URI, mimeType: "text/html;profile=mcp-app", text: "<!doctype html><p>", ...content };
  const discovery = traceOf("discovery", [
    message("host", "server", { id: 1, method: "resources/read", params: { uri: URI } }),
    message("server", "host", { id: 1, ...(reply ?? { result: { contents: [item] } }) }),
  ]);
  const traits = { ...SPEC_TRAITS, ...host };
  const { view } = findView(discovery, TOOL);
  const partials = await preparePartials({ name: "show", deltas: [], complete: true, arguments: ARGUMENTS });
  const named = (name) => traceOf(name, runs[name] ?? runs[name.replace(/^baseline/, "plain")] ?? []);
  const { outcome, findings } = await new Judge({
    tool: { ...TOOL, ...tool },
    arguments: ARGUMENTS,
    server: { tools: [TOOL, READ_ONLY_TOOL, MODEL_TOOL], ...server },
    host: traits,
    discovery,
    suite: view && buildSuite(partials, view, traits),
    traceOf: async ({ name }) => named(name),
    played: () => Object.keys(runs).map(named),
    read: async (uri) => named(uri),
  }).verdictOn(rule);
  return [outcome, ...findings.map((finding) => finding.message)].join(": ");
}
