// The screens that exploring has reached, for the rules that judge each of them.
import { narrowAndDark } from "../scenarios/exploring";
import type { Scenario } from "../scenarios/scenario";
import { explorationIn, screensIn } from "../trace/exploration";
import type { EventOf, Trace } from "../trace/trace";
import { withContinuations } from "./evidence";
import type { Evidence } from "./rule";

export interface Screen {
  scenario: Scenario;
  trace: Trace;
  event: EventOf<"picture">;
}

/** The screens that were explored at the host's own width and in its own theme, without the first screen. */
export function usualScreens(evidence: Evidence): Promise<Screen[]> {
  return screensOf(evidence, [evidence.suite.clicks]);
}

export async function narrowDarkScreens(evidence: Evidence): Promise<Screen[]> {
  return screensOf(evidence, await narrowDarkExploring(evidence));
}

/**
 * The scenarios that explore again in a narrow frame with the dark theme. A View with only one screen needs
 * none, since other scenarios already show that screen narrow and dark.
 */
export async function narrowDarkExploring(evidence: Evidence): Promise<Scenario[]> {
  const { clicks } = evidence.suite;
  const last = (await withContinuations(evidence, [clicks])).at(-1) ?? clicks;
  const exploration = explorationIn(await evidence.attempt(last));
  return exploration && (await usualScreens(evidence)).length > 0 ? [narrowAndDark(clicks, exploration)] : [];
}

async function screensOf(evidence: Evidence, scenarios: Scenario[]): Promise<Screen[]> {
  const screens: Screen[] = [];
  for (const scenario of await withContinuations(evidence, scenarios)) {
    const trace = await evidence.attempt(scenario);
    screens.push(...screensIn(trace).map((event) => ({ scenario, trace, event })));
  }
  return screens;
}
