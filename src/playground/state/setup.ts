// All that decides what is on the stage, as data. The link, the reload, the CI command and the checks come from it.
import type { Choices as JobChoices } from "../../check/plan";
import type { Pace } from "../../recording/pace";
import type { Target } from "../../targets/job";
import type { HostSettings } from "./host-settings";

/** Where the app comes from. It never holds a header's value, nor the query of an address, which may be a key. */
export type Source =
  | Extract<Target, { kind: "example" | "html" }>
  | { kind: "url"; url: string; headerNames?: string[] }
  /** Whatever `viewlab open` was given. */
  | { kind: "command" };

/** The tool, and what is played into it. With no input here, it gets the example's, the command's or a sample. */
export interface Choices extends Omit<JobChoices, "tools" | "cases"> {
  /** Which of the command's cases or calls for this tool, if not the first. */
  case?: number;
  /** Where `recording` is among those that this browser keeps. */
  kept?: { id: string; call: number };
}

export interface Setup {
  version: 1;
  /** The browser keeps one set-up under each id. */
  id: string;
  /** Absent while no app is open. */
  source?: Source;
  choices: Choices;
  /** The choices for the server's other tools, which come back when one of them is selected. */
  otherChoices?: Choices[];
  /** Only what the user has changed. If absent, an app that is opened goes on under the host of the one before. */
  host?: Partial<HostSettings>;
  /** Cuts and times the call anew. Checks keep to the call as it is. */
  pace?: Pace;
  /** The run of `viewlab open` whose options apply. */
  run?: number;
}

/** A set-up as a link holds it. */
export type SharedSetup = Pick<Setup, "version" | "choices" | "host" | "pace"> & {
  source?: Exclude<Source, { kind: "command" }>;
};

export const NO_SETUP: Setup = { version: 1, id: "", choices: {} };

const WRITTEN_HERE = "written:";

/** A second set-up for the same example, file name, address or command takes the place of the first. */
export function setupFor(source: Source, choices: Choices = {}): Setup {
  const name = source.kind === "command" ? "" : source.kind === "url" ? source.url : source.name;
  return { version: 1, id: `${source.kind}:${name}`, source, choices };
}

/** For a View that was pasted or edited in the page. It exists nowhere else, so nothing may take its place. */
export function writtenId(unique: string): string {
  return WRITTEN_HERE + unique;
}

export function isWrittenHere({ id }: Setup): boolean {
  return id.startsWith(WRITTEN_HERE);
}

export function hasInput({ arguments: given, result, recording }: Choices): boolean {
  return Boolean(given ?? result ?? recording);
}

export function choicesFor({ choices, otherChoices = [] }: Setup, tool: string): Choices | undefined {
  return [choices, ...otherChoices].find((each) => each.tool === tool);
}

/** Selects a tool with these choices. Those that `selected` had are put aside. */
export function withChoices(setup: Setup, choices: Choices, selected = setup.choices.tool): Setup {
  const earlier = [{ ...setup.choices, tool: selected }, ...(setup.otherChoices ?? [])];
  const otherChoices = earlier.filter(({ tool }) => tool !== choices.tool);
  return { ...setup, id: idWith(setup, choices), choices, otherChoices };
}

/** An example with the user's input is kept apart, so that choosing one of its own recordings does not replace that. */
export function idWith({ id, source }: Setup, choices: Choices): string {
  return source?.kind === "example" && hasInput(choices) ? `input:${source.name}` : id;
}
