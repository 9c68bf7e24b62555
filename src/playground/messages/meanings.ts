// What each event means, in a sentence.
import { isReply, methodOf, type MessageEvent } from "../../trace/queries";
import type { TraceEvent } from "../../trace/trace";
import { dig } from "../../values/json";

export interface Meaning {
  text: string;
  link?: string;
}

const APPS = "https://github.com/modelcontextprotocol/ext-apps/blob/main/specification";
const stable = (anchor: string): string => `${APPS}/2026-01-26/apps.mdx#${anchor}`;
const draft = (anchor: string): string => `${APPS}/draft/apps.mdx#${anchor}`;
const TO_VIEW = stable("notifications-host--view");
const TO_HOST = stable("requests-view--host");
const STANDARD = stable("standard-mcp-messages");

/** Keyed by method, or by "sender receiver method" where the direction changes the meaning. */
const MESSAGES = new Map<string, [text: string, link: string, reply?: string]>(
  Object.entries({
    initialize: [
      "The host connects to the server, and says that it can show MCP Apps.",
      stable("clientserver-capability-negotiation"),
      "The server names itself and what it offers.",
    ],
    "server/discover": [
      "The host asks which protocol versions and features the server has.",
      stable("lifecycle"),
    ],
    "notifications/initialized": ["The host has finished connecting to the server.", stable("lifecycle")],
    "tools/list": [
      "The host asks for the server's tools.",
      stable("resource-discovery"),
      "The server's tools. One that has a View names it in _meta.ui.resourceUri.",
    ],
    "view host tools/list": ["The View asks which of the server's tools it may call.", stable("visibility")],
    "host view tools/list": [
      "The host asks for the tools that the View itself offers.",
      draft("requests-host--app"),
    ],
    "resources/list": [
      "The server is asked to list its resources, where Views may be among them.",
      stable("ui-resource-format"),
    ],
    "resources/read": [
      "The host fetches a resource from the server.",
      stable("ui-resource-format"),
      "The resource. For a View it is the HTML, and _meta.ui holds the origins that it needs.",
    ],
    "view host resources/read": ["The View asks the host to read one of the server's resources.", STANDARD],
    "tools/call": [
      "The host calls a tool on the server, for the model or for the View.",
      stable("data-passing"),
      "The tool's result: content is for the model, structuredContent for the View. In ChatGPT the model reads both.",
    ],
    "view host tools/call": [
      "The View asks the host to call a tool, whose visibility must include app.",
      STANDARD,
    ],
    "host view tools/call": [
      "The host calls a tool that the View itself offers.",
      draft("requests-host--app"),
    ],
    "ui/notifications/sandbox-proxy-ready": [
      "The outer frame has loaded, and can take the View's HTML.",
      stable("sandbox-proxy"),
    ],
    "ui/notifications/sandbox-resource-ready": [
      "The host hands the HTML to the outer frame, which loads it under the content security policy.",
      stable("sandbox-proxy"),
    ],
    "ui/initialize": [
      "The View opens the handshake, with its name and what it can do.",
      stable("app-capabilities-in-uiinitialize"),
      "The host says what it can do, and gives its context: theme, container, locale.",
    ],
    "ui/notifications/initialized": [
      "The View is ready. Only now may the host send it anything.",
      stable("lifecycle"),
    ],
    "ui/notifications/tool-input-partial": [
      "The arguments so far, closed into valid JSON. Any field may be missing or cut short, so draw them but do not act on them.",
      TO_VIEW,
    ],
    "ui/notifications/tool-input": [
      "The complete arguments. They come before the result, and no partial follows.",
      TO_VIEW,
    ],
    "ui/notifications/tool-result": ["The tool's result, passed on to the View.", TO_VIEW],
    "ui/notifications/tool-cancelled": ["The call was cancelled, and no result will come.", TO_VIEW],
    "ui/notifications/host-context-changed": [
      "Something about the host has changed. The View merges these fields into the context that it has.",
      TO_VIEW,
    ],
    "ui/notifications/size-changed": [
      "The View reports the size of its content. In a flexible container the host resizes the frame to it.",
      stable("container-dimensions"),
    ],
    "ui/resource-teardown": [
      "The host is about to remove the View, and waits for the reply. It is the last chance to save.",
      stable("4-cleanup"),
      "The View is done, and may be removed.",
    ],
    "ui/notifications/request-teardown": [
      "The View asks to be closed. The host decides.",
      draft("mcp-apps-specific-messages"),
    ],
    "ui/message": ["The View posts a message to the chat, as the user.", TO_HOST],
    "ui/update-model-context": [
      "The View tells the model of its state, for later turns. Each update replaces the last, and none starts a turn.",
      TO_HOST,
    ],
    "ui/open-link": [
      "The View asks the host to open an address, which the sandbox will not let it do itself.",
      TO_HOST,
    ],
    "ui/download-file": ["The View asks the host to save a file for the user.", draft("requests-view--host")],
    "ui/request-display-mode": [
      "The View asks for another display mode.",
      stable("display-modes"),
      "The mode now in effect, which need not be the one asked for.",
    ],
    "ui/set-view-state": [
      "The View leaves state with the host, to get it back when it is mounted again.",
      draft("requests-view--host"),
    ],
    "sampling/createMessage": [
      "The View asks the host's model. Viewlab gives a canned reply.",
      draft("standard-mcp-messages"),
    ],
    "notifications/message": ["A line for the host's log.", STANDARD],
    ping: ["A check that the other side still answers.", STANDARD],
  }),
);

const OBSERVED: Record<Exclude<TraceEvent["kind"], "message">, Meaning> = {
  delta: {
    text: "A piece of the arguments as the model wrote it. The View sees only what the host heals from these.",
    link: TO_VIEW,
  },
  resize: { text: "The host gave the frame a new height.", link: stable("container-dimensions") },
  error: { text: "The View threw, and nothing in it caught the error. A user would see no message." },
  console: { text: "The View wrote to its console." },
  violation: {
    text: "The content security policy blocked this. Declare origins in _meta.ui.csp. One blocked eval is normal in a View built on the SDK.",
    link: stable("4-content-security-policy-enforcement"),
  },
  request: {
    text: "The View made a network request of its own, not through the host.",
    link: stable("ui-resource-format"),
  },
  "blocked-api": {
    text: "A sandboxed frame may not do this. Ask the host instead.",
    link: stable("1-iframe-sandboxing"),
  },
  permission: {
    text: "This works only if the resource asks for it in _meta.ui.permissions, and the host grants it.",
    link: stable("ui-resource-format"),
  },
  "copy-command": { text: "The View copied with document.execCommand, which needs no permission." },
  departure: { text: "From here on, Viewlab does something other than a real host would." },
  "load-failure": { text: "The View tried to load this, and the load failed." },
  end: { text: "The check played this scenario to its last step." },
  "uses-openai": {
    text: "The View uses ChatGPT's window.openai and has begun no handshake, so the host goes on without one.",
  },
  halt: { text: "Viewlab ended the run, and removed the View." },
  replay: { text: "The check gave the server's earlier answer, and did not call it again." },
  action: { text: "The check used a control, as a user would." },
  explored: { text: "The explorer has nothing new left to reach in this mount." },
  marker: { text: "Text that the check had typed was stored or sent." },
  picture: { text: "The check took a picture of the View, as data for rules to compare." },
  "picture-summary": { text: "The check recorded a summary of what the View shows in mid-stream." },
  snapshot: { text: "A copy of the View's document was kept, for showing this moment." },
};

/** If `event` is a reply, pass the request that it answers as `request`. */
export function meaningOf(event: TraceEvent, request?: MessageEvent): Meaning {
  if (event.kind !== "message") return OBSERVED[event.kind];
  const asked = isReply(event) ? request : event;
  const method = asked && methodOf(asked);
  if (!asked || !method)
    return { text: "This is neither a JSON-RPC request nor an answer to one. Hosts ignore it." };
  const [text, link, reply] =
    MESSAGES.get(`${asked.from} ${asked.to} ${method}`) ?? MESSAGES.get(method) ?? [];
  if (asked === event)
    return { text: text ?? "The MCP Apps specification does not define this method.", link };
  return {
    text: dig(event.message, "error")
      ? "The request was refused, or failed."
      : (reply ?? "The request was answered."),
    link,
  };
}
