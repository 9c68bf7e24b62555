import {
  LATEST_PROTOCOL_VERSION,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { paramsOf, sentBy, whileMounted, type MessageEvent } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig, isObject, stringAt } from "../../values/json";
import { distinct } from "../../values/lists";
import { attempts, basicScenarios } from "../evidence";
import type { Rule } from "../rule";
import { failIfAny, inapplicable, type Fault } from "../verdict";

const DATE = /^\d{4}-\d\d-\d\d$/;
const DRAFT_VERSION = "2025-11-21";
/** The versions of core MCP from before MCP Apps. A hand-written bridge often offers one of these by mistake. */
const CORE_VERSIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];

/** The types of mcp-ui's messages, each with what MCP Apps has in its place. */
const OLDER_TYPES = new Map<string | undefined, string>([
  ["ui-lifecycle-iframe-ready", "ui/initialize"],
  ["ui-request-render-data", "ui/initialize"],
  ["ui-size-change", "ui/notifications/size-changed"],
  ["ui-request-data", "tools/call"],
  ["tool", "tools/call"],
  ["prompt", "ui/message"],
  ["intent", "ui/message"],
  ["link", "ui/open-link"],
  ["notify", "notifications/message"],
]);

export const version: Rule = {
  id: "handshake/version",
  level: "warning",
  summary: "The View offers a version of MCP Apps that hosts know, and uses no older message format.",
  needs: [],
  aboutMessages: true,
  async judge(evidence) {
    const trace = await evidence.attempt(evidence.suite.plain);
    const [event] = sentBy(trace, "view", "ui/initialize");
    const offered = event && stringAt(paramsOf(event), "protocolVersion");
    if (offered === undefined) return inapplicable("It offers no version: see the rule handshake/completes.");

    const faults = (await attempts(evidence, basicScenarios(evidence))).flatMap(olderMessages);
    // A View may be built on an SDK that is newer than this release of Viewlab.
    const isNewer = DATE.test(offered) && offered > LATEST_PROTOCOL_VERSION;
    if (!isNewer && !SUPPORTED_PROTOCOL_VERSIONS.includes(offered))
      faults.unshift({ message: aboutVersion(offered), trace, event });
    const remark = `It offers ${offered}, which is later than ${LATEST_PROTOCOL_VERSION}, the last version that Viewlab knows.`;
    return failIfAny(faults, isNewer ? remark : undefined);
  },
};

function aboutVersion(offered: string): string {
  const offers = `Its ui/initialize offers the protocol version "${excerpt(offered, 40)}"`;
  const risk = "A host may refuse it, or answer with a version that the View does not expect.";
  const advice = `offer "${LATEST_PROTOCOL_VERSION}".`;
  if (offered === DRAFT_VERSION)
    return `${offers}, a draft from before the first stable one. ${risk} Update the SDK or adapter that sends it, or ${advice}`;
  const what = CORE_VERSIONS.includes(offered)
    ? "is one of core MCP and not of MCP Apps"
    : "MCP Apps does not have";
  return `${offers}, which ${what}. ${risk} Use App from @modelcontextprotocol/ext-apps, or ${advice}`;
}

function olderMessages(trace: Trace): Fault[] {
  const events = sentBy(whileMounted(trace), "view").filter(isOlder);
  return distinct(events, (event) => typeOf(event) ?? "").map((event) => {
    const type = typeOf(event);
    const message = `Beside JSON-RPC, it posts a message of the type "${type}" in mcp-ui's older format, which a host of MCP Apps ignores. Send only ${OLDER_TYPES.get(type)} for that.`;
    return { message, trace, event };
  });
}

function typeOf({ message }: MessageEvent): string | undefined {
  return stringAt(message, "type");
}

/**
 * Whether a message is in mcp-ui's format. Any script might post the type "link" or "tool", so those need a
 * payload too.
 */
function isOlder(event: MessageEvent): boolean {
  const type = typeOf(event);
  if (!OLDER_TYPES.has(type) || dig(event.message, "jsonrpc") !== undefined) return false;
  return type?.startsWith("ui-") || isObject(dig(event.message, "payload"));
}
