import { JSONRPCRequestSchema } from "@modelcontextprotocol/core";
import { McpUiInitializeRequestSchema } from "@modelcontextprotocol/ext-apps/app-bridge";
import { haltOf, paramsOf, sentBy, type MessageEvent } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { errorsOf } from "../thrown";
import { failAt, pass, unknown, type Verdict } from "../verdict";

export const completes: Rule = {
  id: "handshake/completes",
  level: "error",
  summary: "The View sends a valid ui/initialize, then initialized.",
  needs: "view",
  async judge({ suite, traceOf }) {
    const trace = await traceOf(suite.plain);
    const halt = haltOf(trace);
    const confirmed = sentBy(trace, "view", "ui/notifications/initialized").length > 0;
    if (halt?.cause !== "no-handshake") return halt && !confirmed ? unknown(halt.text) : pass();

    const [request] = sentBy(trace, "view", "ui/initialize");
    const invalid = request && whatIsInvalid(request);
    if (invalid) return failAt(trace, request, `Its ui/initialize is invalid: ${invalid}`, []);
    const misnamed = findMisnamed(trace, request ? "notifications/initialized" : "initialize");
    if (misnamed) return misnamed;
    if (errorsOf(trace).length > 0)
      return unknown("The View throws before it gets that far: see runtime/no-errors.");
    return failAt(
      trace,
      halt,
      request
        ? "It does not send ui/notifications/initialized after the reply to ui/initialize. Hosts hold back all data until it does."
        : "It never sends ui/initialize, so hosts keep it hidden and send it nothing. Call app.connect() when the View loads.",
    );
  },
};

function whatIsInvalid(request: MessageEvent): string | undefined {
  const issue =
    schemaIssue(JSONRPCRequestSchema, request.message) ??
    schemaIssue(McpUiInitializeRequestSchema, request.message);
  if (!issue) return undefined;
  const borrowed = dig(paramsOf(request), "clientInfo") !== undefined;
  return borrowed
    ? `${issue}. It has clientInfo, as in core MCP; MCP Apps calls that appInfo, and capabilities appCapabilities.`
    : `${issue}. It needs jsonrpc, an id, and the params appInfo, appCapabilities and protocolVersion.`;
}

function findMisnamed(trace: Trace, coreMethod: string): Verdict | undefined {
  const [sent] = sentBy(trace, "view", coreMethod);
  return (
    sent &&
    failAt(trace, sent, `It sends ${coreMethod}, as in core MCP. A View must send ui/${coreMethod}.`, [])
  );
}
