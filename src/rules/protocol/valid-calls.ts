import type { Tool } from "@modelcontextprotocol/client";
import type { Need } from "../../trace/departure";
import {
  between,
  eventsOf,
  finalRound,
  methodOf,
  paramsOf,
  replyTo,
  requestsOf,
  sentBy,
  whileMounted,
  type MessageEvent,
} from "../../trace/queries";
import { isVisibleTo } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig, isObject, listAt, numberAt, stringAt } from "../../values/json";
import { distinct } from "../../values/lists";
import { dataMatcher } from "../call-data";
import { attempts, basicScenarios } from "../evidence";
import { describeMisfits } from "../json-schema";
import type { Evidence, Rule } from "../rule";
import { failIfAny, inapplicable, type Fault } from "../verdict";
import { ownMisfits, type Circumstances } from "./call-arguments";

const MAX_NAMED_TOOLS = 8;
/** MCP's codes for a resource that is not there: the present one, and the earlier one. */
const NOT_FOUND_CODES = [-32602, -32002];
/** The first Python SDK gives the code 0 for a missing resource, so the error's text is matched too. */
const NOT_FOUND_TEXT = /unknown resource|no such resource|resource\b.*\bnot found/i;
/** How the SDKs refuse arguments. Any other error may be that of a backend. */
const REJECTION = /-32602|validation|invalid (arguments?|param|input)/i;

export const validCalls: Rule = {
  id: "protocol/valid-calls",
  level: "error",
  summary: "The View calls only tools and resources that its server has, with arguments that fit.",
  needs: ["code", "result", "answers"],
  async judge(evidence) {
    if (evidence.server.standIn) return inapplicable("An HTML file has no server.");
    // Scenarios with partials or altered data are left out, since bad values in those come from Viewlab.
    const traces = await attempts(evidence, basicScenarios(evidence));
    const requests = traces.flatMap((trace) =>
      requestsOf(whileMounted(trace))
        .filter((event) => ["tools/call", "resources/read"].includes(methodOf(event) ?? ""))
        .map((event) => ({ trace, event })),
    );
    if (requests.length === 0) return inapplicable("It calls no tool and reads no resource.");

    const tools = listedTools(evidence, traces);
    // A View that polls sends the same request many times.
    const firsts = distinct(requests, ({ event }) => subjectOf(event));
    const faults = firsts.flatMap(({ trace, event }): Fault | [] => {
      const circumstances = circumstancesOf(event, trace, evidence);
      const message =
        methodOf(event) === "tools/call"
          ? problemOfCall(event, trace, tools, circumstances)
          : problemOfRead(event, trace, evidence, circumstances);
      return message ? { message, trace, event, needs: [] } : [];
    });
    return failIfAny(faults);
  },
};

/**
 * All tools that the server has listed, since it may add or change some while the View is shown. If a tool is
 * listed twice, a call may fit either schema.
 */
function listedTools({ server }: Evidence, traces: Trace[]): Tool[] {
  const relisted = traces
    .flatMap((trace) => sentBy(trace, "server"))
    .flatMap(({ message }) => listAt(message, "result", "tools"))
    .filter((tool) => stringAt(tool, "name") !== undefined && isObject(dig(tool, "inputSchema")));
  return [...server.tools, ...(relisted as Tool[])];
}

function circumstancesOf(request: MessageEvent, trace: Trace, { view }: Evidence): Circumstances {
  const earlier = between(trace, undefined, request);
  const affected = eventsOf(earlier, "departure").flatMap(({ affects }) => affects);
  const actions = eventsOf(earlier, "action").flatMap(({ path, given }) => (given ? [] : path));
  const departs = (...needs: Need[]): boolean => needs.some((need) => affected.includes(need));
  const lacksData = departs("result", "real-result", "answers");
  const invents = lacksData || departs("real-arguments");
  const isData = dataMatcher(trace);
  return {
    acted: actions.length > 0,
    typed: actions.flatMap((action) => (action.do === "fill" && action.value ? action.value : [])),
    lacksData,
    isInvented(value) {
      if (!invents) return false;
      // Zero may be made up: a sample from a schema has 0 for each number, and counting an empty list gives 0.
      if (typeof value !== "string") return value === 0;
      const isWrittenOut = ['"', "'", "`"].some((quote) => view.html.includes(quote + value + quote));
      return /\bundefined\b/.test(value) || (isData(value) && !isWrittenOut);
    },
  };
}

function problemOfCall(
  request: MessageEvent,
  trace: Trace,
  tools: Tool[],
  circumstances: Circumstances,
): string | undefined {
  const name = stringAt(paramsOf(request), "name");
  const input = dig(paramsOf(request), "arguments") ?? {};
  // A malformed request is left to protocol/valid-messages.
  if (name === undefined || !isObject(input)) return undefined;
  const listings = tools.filter((tool) => tool.name === name);
  const isOurs = circumstances.isInvented(name) || circumstances.typed.includes(name);
  if (listings.length === 0) return isOurs ? undefined : aboutUnlisted(name, tools);
  if (!listings.some((tool) => isVisibleTo("app", tool))) return undefined;

  const answer = serverAnswerTo(request, trace);
  const failed = dig(answer, "error") !== undefined || dig(answer, "result", "isError") === true;
  // The server is more lenient than its schema, and the user sees an app that works.
  if (answer !== undefined && !failed) return undefined;
  const rejected = failed && REJECTION.test(JSON.stringify(answer));
  const [misfits = [], ...others] = listings.map((tool) => ownMisfits(tool, input, rejected, circumstances));
  if ([misfits, ...others].some(({ length }) => length === 0)) return undefined;
  const outcome = rejected
    ? "The server refuses the call."
    : "A server that checks its input refuses the call.";
  return `It calls "${excerpt(name)}" with arguments that do not fit the tool's inputSchema: ${excerpt(describeMisfits(misfits, "arguments"), 400)}. ${outcome} Make the call and the schema agree.`;
}

function aboutUnlisted(name: string, tools: Tool[]): string {
  const names = [...new Set(tools.filter((tool) => isVisibleTo("app", tool)).map((tool) => tool.name))];
  const lettersOf = (text: string): string => text.toLowerCase().replace(/[\W_]/g, "");
  const alike = names.find((other) => lettersOf(other) === lettersOf(name));
  const problem = `It calls the tool "${excerpt(name)}", which the server does not list, so the call fails.`;
  if (alike) return `${problem} The server spells it "${excerpt(alike)}".`;
  const choice =
    names.length > 0 && names.length <= MAX_NAMED_TOOLS ? `: ${excerpt(names.join(", "), 240)}` : "";
  return `${problem} Register it, or call one that the server has${choice}.`;
}

function problemOfRead(
  request: MessageEvent,
  trace: Trace,
  { view, resultSupplied }: Evidence,
  { lacksData, isInvented }: Circumstances,
): string | undefined {
  const uri = stringAt(paramsOf(request), "uri");
  const error = dig(serverAnswerTo(request, trace), "error");
  const text = stringAt(error, "message") ?? "";
  const isAbsent = NOT_FOUND_CODES.includes(numberAt(error, "code") ?? 0) || NOT_FOUND_TEXT.test(text);
  if (uri === undefined || !isAbsent) return undefined;
  // If the URI may come from a result that the server did not give, the server cannot be expected to have it.
  const mayBeOurs =
    resultSupplied || lacksData || [uri, ...uri.split(/[/?=&#]+/).slice(1)].filter(Boolean).some(isInvented);
  if (mayBeOurs && !view.html.includes(uri)) return undefined;
  return `It reads the resource ${excerpt(uri)}, which the server does not have: "${excerpt(text, 240)}". Register a resource under exactly this URI, or fix the URI.`;
}

/** What the server itself said. There is nothing if Viewlab withheld the request, or answered it in its place. */
function serverAnswerTo(request: MessageEvent, trace: Trace): unknown {
  const forwarded = sentBy(between(trace, request), "host", methodOf(request)).filter(
    (event) => event.to === "server" && subjectOf(event) === subjectOf(request),
  );
  const last = finalRound(trace, forwarded);
  return last && replyTo(trace, last)?.message;
}

/** What a request asks for, without its id and its progress token. */
function subjectOf(request: MessageEvent): string {
  return JSON.stringify(["name", "uri", "arguments"].map((key) => dig(paramsOf(request), key) ?? {}));
}
