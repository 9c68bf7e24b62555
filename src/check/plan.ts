import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { learnWhetherOpaqueOnly } from "../host/sandbox/opaque-only";
import type { Server } from "../host/server";
import type { Subject } from "../host/subject";
import { byteLength, refuseOversized } from "../recording/limits";
import { callsFor, type Recording } from "../recording/recording";
import { synthesizeRecording } from "../recording/synthesize";
import type { Input } from "../report/report";
import type { Action } from "../trace/action";
import { standIn, type Departure } from "../trace/departure";
import type { GivenAnswers } from "../trace/given-answers";
import { findView, resourceUriOf, type ViewResource } from "../trace/view-resource";
import { excerpt } from "../values/excerpt";
import type { JsonObject } from "../values/json";

interface Given {
  tool?: string;
  arguments?: JsonObject;
  result?: CallToolResult;
  recording?: Recording;
  /** What a user does once the call is shown. Exploring goes on from there. */
  steps?: Action[];
  answers?: GivenAnswers;
}

export interface Case extends Given {
  name?: string;
}

/** What the user said about which tools to play, and with what. */
export interface Choices extends Given {
  /** Check only these tools, unless `tool` names one. */
  tools?: string[];
  /** A tool that has cases is played only with those cases. */
  cases?: Case[];
}

export interface PlannedCall extends Omit<Subject, "view"> {
  input: Input;
  caseName?: string;
  steps?: Action[];
}

export interface PlannedTool {
  tool: Tool;
  /** Absent if the server has no usable resource for the tool. */
  view?: ViewResource;
  calls: PlannedCall[];
  /** The user has named this tool, or given it a case or a recording. */
  isChosen?: boolean;
  /** The other tool with which this tool's View is checked. If set, this tool is not mounted. */
  shownBy?: string;
}

/** Finds the tools that have a View, reads the Views, and decides what to stream into each. */
export async function plan(server: Server, choices: Choices): Promise<PlannedTool[]> {
  const withViews = server.tools.filter((tool) => resourceUriOf(tool) !== undefined);
  if (withViews.length === 0) throw new Error(await (await import("./no-views")).whyNoViews(server));
  const tools = chooseTools(withViews, choices);
  await server.readViews(tools);
  const planned = tools.map(async (tool) => {
    const view = viewOf(server, tool);
    if (view) await learnWhetherOpaqueOnly(view);
    const calls = await planCases(tool, choices);
    const isNamed = [
      choices.tool,
      ...(choices.tools ?? []),
      ...(choices.cases ?? []).map((each) => each.tool),
    ].includes(tool.name);
    return { tool, view, calls, isChosen: isNamed || calls.some(({ input }) => input.source !== "schema") };
  });
  return Promise.all(planned);
}

export function viewOf(server: Server, tool: Tool): ViewResource | undefined {
  const { view } = findView(server.discovery, tool);
  refuseOversized("a View's HTML", byteLength(view?.html ?? ""));
  return view;
}

function chooseTools(withViews: Tool[], choices: Choices): Tool[] {
  const names = (tools: Tool[]): string => excerpt(tools.map(({ name }) => name).join(", "), 400);
  const { cases = [] } = choices;
  const wanted = choices.tool === undefined ? choices.tools : [choices.tool];
  const stray = [...(wanted ?? []), ...cases.flatMap(({ tool }) => tool ?? [])].find(
    (named) => !withViews.some(({ name }) => name === named),
  );
  if (stray !== undefined)
    throw new Error(`The server has no UI tool "${stray}". It has: ${names(withViews)}.`);
  const chosen = withViews.filter(({ name }) => wanted?.includes(name) ?? true);
  const isAmbiguous = (given: Given): boolean =>
    given.tool === undefined && Boolean(given.arguments ?? given.result ?? given.steps);
  if ((choices.tools ?? withViews).length > 1 && cases.some(isAmbiguous))
    throw new Error(`A case with args, a result or steps must name its tool, one of: ${names(withViews)}.`);
  if (chosen.length > 1 && isAmbiguous(choices)) {
    throw new Error(`--args and --result fit one tool. Choose it with --tool, from: ${names(chosen)}.`);
  }
  return chosen;
}

async function planCases(tool: Tool, choices: Choices): Promise<PlannedCall[]> {
  const { cases: all = [] } = choices;
  const cases = all.filter((each) => (each.tool ?? tool.name) === tool.name);
  if (cases.length === 0) return planCalls(tool, choices);
  const calls = cases.map(async (each) => {
    const caseName = each.name ?? (cases.length > 1 ? `cases[${all.indexOf(each)}]` : undefined);
    return (await planCalls(tool, { ...each, answers: { ...choices.answers, ...each.answers } })).map(
      (call) => ({ ...call, caseName }),
    );
  });
  return (await Promise.all(calls)).flat();
}

export async function planCalls(
  tool: Tool,
  { recording, arguments: given, result, steps, answers }: Choices,
): Promise<PlannedCall[]> {
  const from = (source: Input["source"], played: Recording, madeUpArguments?: Departure): PlannedCall[] =>
    callsFor(played, tool.name).map((call) => ({
      tool,
      call,
      result,
      steps,
      givenAnswers: answers,
      madeUpArguments,
      input: {
        tool: tool.name,
        source,
        origin: played.origin,
        timing: played.timing,
        deltas: call.deltas.length,
      },
    }));

  const chosen = [
    ...(recording ? from("recording", recording) : []),
    ...(given ? from("arguments", synthesizeRecording(tool.name, given)) : []),
  ];
  if (chosen.length > 0) return chosen;

  const { sampleArguments } = await import("../recording/sample-arguments");
  const sample = sampleArguments(tool.inputSchema);
  const departure = standIn(
    "real-arguments",
    `Viewlab made up the arguments ${excerpt(sample.arguments)}; give real ones with --args.`,
  );
  return from(
    "schema",
    synthesizeRecording(tool.name, sample.arguments),
    sample.madeUp ? departure : undefined,
  );
}
