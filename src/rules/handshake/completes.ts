import { JSONRPCRequestSchema } from "@modelcontextprotocol/core";
import { McpUiInitializeRequestSchema } from "@modelcontextprotocol/ext-apps/app-bridge";
import { haltOf, paramsOf, sentBy, type MessageEvent } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig, stringAt } from "../../values/json";
import { brokenInlineScript } from "../inline-scripts";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { describeError, errorsOf } from "../thrown";
import { fail, pass } from "../verdict";

const READS_OPENAI = /\b(window|globalThis|self)\??\.openai\b|openai:set_globals/;

export const completes: Rule = {
  id: "handshake/completes",
  level: "error",
  summary: "The View sends a valid ui/initialize, then initialized.",
  needs: ["code"],
  aboutMessages: true,
  async judge({ suite, view, host, attempt }) {
    const trace = await attempt(suite.plain);
    const [request] = sentBy(trace, "view", "ui/initialize");
    const [confirmation] = sentBy(trace, "view", "ui/notifications/initialized");
    const invalid = request && whatIsInvalid(request);
    if (invalid)
      return fail({ message: `Its ui/initialize is invalid: ${invalid}`, trace, event: request, needs: [] });
    if (confirmation && !request) {
      const message =
        "The View sends ui/notifications/initialized, but never ui/initialize, which hosts require first. Call app.connect(), which sends both.";
      return fail({ message, trace, event: confirmation, needs: [] });
    }

    const halt = haltOf(trace);
    if (halt?.cause !== "no-handshake") return pass();
    const coreMethod = request ? "notifications/initialized" : "initialize";
    const [misnamed] = sentBy(trace, "view", coreMethod);
    if (misnamed) {
      const message = `The View sends ${coreMethod}, as in core MCP. A View must send ui/${coreMethod}.`;
      return fail({ message, trace, event: misnamed, needs: [] });
    }
    // A View that expects window.openai may throw when it is missing. That error is only a symptom, so this comes
    // first.
    if (
      !request &&
      !host.openaiBridge &&
      READS_OPENAI.test(view.html) &&
      !view.html.includes("ui/initialize")
    ) {
      const message =
        "The View takes its data from window.openai, which only ChatGPT provides, and never sends ui/initialize. Other hosts keep it hidden. Use App from @modelcontextprotocol/ext-apps, which works in ChatGPT too. To try it as it is, choose the host chatgpt.";
      return fail({ message, trace, event: errorsOf(trace)[0] ?? halt });
    }
    const message = request
      ? `The View does not send ui/notifications/initialized after the reply to ui/initialize. Hosts hold back all data until it does. ${whatStoppedIt(trace) ?? ""}`
      : `The View never sends ui/initialize, so hosts keep it hidden and send it nothing. ${whatStoppedIt(trace) ?? whyNoInitialize(trace, view.html)}`;
    return fail({ message: message.trim(), trace, event: halt });
  },
};

function whatIsInvalid(request: MessageEvent): string | undefined {
  const issue =
    schemaIssue(JSONRPCRequestSchema, request.message) ??
    schemaIssue(McpUiInitializeRequestSchema, request.message);
  if (!issue) return undefined;
  const borrowed = dig(paramsOf(request), "clientInfo") !== undefined;
  return borrowed
    ? `${issue}. It has clientInfo, as in core MCP; in MCP Apps, clientInfo is named appInfo, and capabilities is named appCapabilities.`
    : `${issue}. It needs jsonrpc, an id, and the params appInfo, appCapabilities and protocolVersion.`;
}

function whatStoppedIt(trace: Trace): string | undefined {
  const lost = trace.events.flatMap((event) => {
    if (event.kind === "load-failure" && event.asset === "script") return event.url;
    const blocked = event.kind === "violation" && event.directive === "script-src-elem";
    return blocked ? event.blocked : [];
  })[0];
  if (lost !== undefined) return `Its script ${lost} did not load.`;
  const [error] = errorsOf(trace);
  if (error) return `Before it gets there, it throws ${describeError(error)}.`;
  const logged = trace.events.find((event) => event.kind === "console" && event.level === "error");
  return logged?.kind === "console" ? `It logs the error "${logged.text}".` : undefined;
}

/** Guesses why the View sent no ui/initialize, when the Trace shows no error and no script that failed to load. */
function whyNoInitialize(trace: Trace, html: string): string {
  const sent = sentBy(trace, "view").map(({ message }) => message);
  if (sent.some((message) => typeof message === "string" && message.includes("ui/initialize")))
    return "It posts its messages as JSON strings. Give postMessage the object itself.";
  if (sent.some((message) => stringAt(message, "type")?.startsWith("ui-")))
    return "It speaks mcp-ui's older format, with messages such as ui-lifecycle-iframe-ready. Use App from @modelcontextprotocol/ext-apps.";
  if (!/<script\b/i.test(html))
    return "Its HTML has no script. Serve the built page, and call app.connect() in it.";
  if (/\b(top|window|self)\.postMessage\(/.test(html) && !/\bparent\b/.test(html))
    return "It posts its messages to another window than its host. Use window.parent.postMessage.";
  return (
    brokenInlineScript(html) ??
    'Call app.connect() when the View loads, or post ui/initialize to window.parent with the target origin "*".'
  );
}
