// Builds Traces by hand, so that rules are tested without a browser.
import { judgeOf } from "../judge/verdict";
import { SPEC_TRAITS } from "../profiles/traits";
import { preparePartials } from "../scenarios/suite";
import { missing, standIn } from "../trace/departure";

const URI = "ui://test/view.html";
export const TOOL = { name: "show", inputSchema: { type: "object" }, _meta: { ui: { resourceUri: URI } } };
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
export const uses = (permission, api = "theApi()") => ({ kind: "permission", permission, api });
export const clickOn = (...names) => ({ kind: "action", path: names.map((on) => ({ do: "click", on })) });
export const click = clickOn("Go");
export const summary = (fresh, rest) => ({
  kind: "picture-summary",
  fresh,
  fingerprint: fresh,
  placeholders: [],
  errors: [],
  ...rest,
});
export const lacks = (need) => missing(need, `It lacks: ${need}.`);
export const replaced = (need) => standIn(need, `It has a stand-in for: ${need}.`);
export const logged = (text) => ({ kind: "console", level: "error", text });
/** The tool's call and the server's reply, for the scenario "call". */
export const answered = (reply) => [
  message("host", "server", { id: 1, method: "tools/call", params: { name: TOOL.name } }),
  message("server", "host", { id: 1, ...reply }),
];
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
      viewport: { box: "0,0,720,150" },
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

export const traceOf = (scenario, events) => ({
  version: 2,
  scenario,
  events: events.flat().map((event, index) => ({ atMs: 0, viewMs: 0, ...event, index })),
});

/** Adds the events that a test leaves out of a scenario, as if the View behaved there as it does in `plain`. */
function completed(scenario, given, plain) {
  const events = given.flat();
  if (events.some(({ kind }) => kind === "halt")) return events;
  const steps = scenario.steps ?? [];
  const sent = (method) => events.some((event) => event.message?.method === method);
  const pictures = [...events, ...plain.flat()].filter(({ kind }) => kind === "picture");
  const atRest = pictures.find(({ label }) => label === "final") ?? picture("final", ["A"]);
  const unpictured = steps.filter(
    ({ label }) => label && !events.some((event) => event.kind === "picture" && event.label === label),
  );
  const [early, late] = [true, false].map((wanted) =>
    unpictured.filter(({ label }) => ["waiting", "working"].includes(label) === wanted),
  );
  const has = (name) => steps.some((step) => step.do === name);
  return [
    ...early.map(({ label }) => picture(label, [])),
    ...events,
    ...late.map(({ label }) => ({ ...atRest, label })),
    ...(has("question") && !sent("ping")
      ? [toView({ id: 98, method: "ping" }), fromView({ id: 98, result: {} })]
      : []),
    ...(has("teardown") && !sent("ui/resource-teardown") ? [teardown, teardownReply] : []),
    { kind: "end" },
  ];
}

/** What is known of the call, with these changes to the tool, its resource, the host, the server and the arguments. */
export async function factsWith({
  tool,
  content,
  reply,
  host,
  server,
  resultSupplied = false,
  given = ARGUMENTS,
} = {}) {
  const item = {
    uri: URI,
    mimeType: "text/html;profile=mcp-app",
    text: "<!doctype html><script></script>",
    ...content,
  };
  return {
    tool: { ...TOOL, ...tool },
    partials: await preparePartials({ name: "show", deltas: [], complete: true, arguments: given }),
    resultSupplied,
    server: { tools: [TOOL, READ_ONLY_TOOL, MODEL_TOOL], ...server },
    host: { ...SPEC_TRAITS, ...host },
    discovery: traceOf("discovery", [
      message("host", "server", { id: 1, method: "resources/read", params: { uri: URI } }),
      message("server", "host", { id: 1, ...(reply ?? { result: { contents: [item] } }) }),
    ]),
  };
}

/**
 * Plays the events that are given by scenario name, or for a resource read by URI. A reseeded scenario gets the
 * events of the original, unless it is given its own.
 */
export const playing = (events) => async (scenario) => {
  const name = scenario.request?.read ?? scenario.name;
  const given = events[name] ?? events[name.replace(/-reseeded$/, "")] ?? [];
  return traceOf(scenario.name, completed(scenario, given, events.plain ?? []));
};

/** A rule's outcome and its messages, as one text. */
export async function judged(rule, events, changes) {
  const { outcome, faults, doubts, remark } = await judgeOf(await factsWith(changes), playing(events))(rule);
  return [outcome, ...((faults ?? doubts)?.map(({ message }) => message) ?? (remark ? [remark] : []))].join(
    ": ",
  );
}
