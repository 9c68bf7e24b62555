// A set-up is everything that decides what is on the stage, as plain data. The shared link, the state after a reload,
// the CI command and the checks are all derived from it.
import type { Choices as JobChoices } from "../../check/plan";
import type { Pace } from "../../recording/pace";
import type { Target } from "../../targets/job";
import type { HostSettings } from "./host-settings";

/** Where the app comes from. It never holds a header's value or a URL's query string, since either may be a key. */
export type Source =
  | Extract<Target, { kind: "example" | "html" }>
  | { kind: "url"; url: string; headerNames?: string[] }
  /** Whatever `viewlab open` was given. */
  | { kind: "command" };

/** The tool, and the input to play into it. Without input here, it gets the example's, the command's or a sample. */
export interface Choices extends Omit<JobChoices, "tools" | "cases"> {
  /** Which of the command's cases or calls for this tool, if not the first. */
  case?: number;
  /** Identifies `recording` among the Recordings stored in this browser. */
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
  /** Only the settings that the user has changed. If absent, the app opens with the settings of the previous app. */
  host?: Partial<HostSettings>;
  /** Splits the call into new deltas with new timing. Checks ignore this and use the original call. */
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

/**
 * The id comes from the example, file name, address or command, so a second set-up for one source replaces the first.
 */
export function setupFor(source: Source, choices: Choices = {}): Setup {
  const name = source.kind === "command" ? "" : source.kind === "url" ? source.url : source.name;
  return { version: 1, id: `${source.kind}:${name}`, source, choices };
}

/** The id for a View that was pasted or edited in the page. It exists nowhere else, so its id must be unique. */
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

/** Selects a tool with these choices. The choices of the tool that was `selected` move to `otherChoices`. */
export function withChoices(setup: Setup, choices: Choices, selected = setup.choices.tool): Setup {
  const earlier = [{ ...setup.choices, tool: selected }, ...(setup.otherChoices ?? [])];
  const otherChoices = earlier.filter(({ tool }) => tool !== choices.tool);
  return { ...setup, id: idWith(setup, choices), choices, otherChoices };
}

/**
 * An example with the user's input gets its own id, so that choosing a built-in recording does not overwrite the
 * input.
 */
export function idWith({ id, source }: Setup, choices: Choices): string {
  return source?.kind === "example" && hasInput(choices) ? `input:${source.name}` : id;
}
