// Converts a set-up's choices into the calls that are played, and back.
import { planCalls, type PlannedCall, type PlannedTool } from "../../check/plan";
import { repaceCall, SYNTHESIZED, type Pace } from "../../recording/pace";
import { choicesFor, hasInput, type Choices, type Setup } from "./setup";

/** The tool that the choices name, else the one that their recording calls, else the first. */
export function selectedAmong(tools: PlannedTool[], { tool, recording }: Choices): PlannedTool | undefined {
  const wanted = tool ?? recording?.calls[0]?.name;
  return tools.find((planned) => planned.tool.name === wanted) ?? tools[0];
}

/** The tools as the connection gives them, each with the user's own input if it has any. */
export function withOwnInput(tools: PlannedTool[], setup: Setup): Promise<PlannedTool[]> {
  const selected = selectedAmong(tools, setup.choices);
  return Promise.all(
    tools.map(async (planned) => {
      const own = planned === selected ? setup.choices : choicesFor(setup, planned.tool.name);
      if (!own || !hasInput(own)) return planned;
      const answers = own.answers ?? planned.calls[0]?.givenAnswers;
      return { ...planned, calls: await planCalls(planned.tool, { ...own, answers }) };
    }),
  );
}

/** The choices that reproduce this call, whatever its origin. Arguments that Viewlab generated are left out. */
export function choicesBehind({ call, input, result, givenAnswers, steps }: PlannedCall): Choices {
  const { source, origin, timing } = input;
  return {
    arguments: source === "arguments" ? (call.arguments ?? undefined) : undefined,
    recording: source === "recording" ? { version: 1, origin, timing, calls: [call] } : undefined,
    result,
    answers: givenAnswers,
    steps,
  };
}

export function atPace(planned: PlannedCall | undefined, pace: Pace | undefined): PlannedCall | undefined {
  if (!planned || !pace) return planned;
  const call = repaceCall(planned.call, pace);
  return { ...planned, call, input: { ...planned.input, ...SYNTHESIZED, deltas: call.deltas.length } };
}
