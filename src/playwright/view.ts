import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiDisplayMode, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { FrameLocator, Locator } from "@playwright/test";
import { validated } from "../config/validate";
import type { Message, MessageFilter } from "../fixture/messages";
import type { Playback } from "../host/live-player";
import { readCase } from "../setup/inputs";
import type { Action } from "../trace/action";
import type { Trace } from "../trace/trace";
import { excerpt } from "../values/excerpt";
import type { Answers, MountOptions } from "./options";
import { answersSchema } from "./options-schema";
import type { CallView } from "./remote";

interface Parts {
  options: MountOptions;
  element: Locator;
  deltas: string[];
  /** The folder that relative paths are resolved against. */
  folder: string;
  call: CallView;
}

/** A mounted View and its host. Each step resolves once the View has received the step's messages. */
export class View {
  /** The View's document. It stays valid across a remount. */
  readonly frame: FrameLocator;
  /** The View as the host shows it, for `toHaveScreenshot`. */
  readonly element: Locator;
  /** The pieces in which the model writes the arguments. */
  readonly deltas: readonly string[];
  /** The options that the View was mounted with. */
  readonly options: MountOptions;
  readonly #folder: string;
  readonly #call: CallView;

  constructor({ options, element, deltas, folder, call }: Parts) {
    this.frame = element.frameLocator("iframe").frameLocator("iframe");
    this.element = element;
    this.deltas = deltas;
    this.options = options;
    this.#folder = folder;
    this.#call = call;
  }

  /**
   * Streams up to a position: a total number of deltas, or the delta that completes this text in the arguments' JSON.
   */
  async streamTo(place: number | string): Promise<void> {
    return this.#call("streamTo", positionOf(place, this.deltas));
  }

  /** Starts playing at the recording's pace, through to the result. It does not wait for playback to finish. */
  async play({ speed = 1 } = {}): Promise<void> {
    if (!(speed > 0 && speed < Infinity)) throw new Error("The speed must be a number above 0.");
    return this.#call("play", speed);
  }

  pause(): Promise<void> {
    return this.#call("pause");
  }

  /** Sends the rest of the stream, and then the complete arguments. */
  sendInput(): Promise<void> {
    return this.#call("sendInput");
  }

  /**
   * Plays the rest of the call. A `result`, or the path of a JSON file with one, is delivered instead of calling the
   * tool.
   */
  async finish(result?: CallToolResult | string): Promise<void> {
    return this.#call("finish", (await readCase({ result }, this.#folder)).result);
  }

  cancel(): Promise<void> {
    return this.#call("cancel");
  }

  changeContext(change: McpUiHostContext): Promise<void> {
    return this.#call("changeContext", change);
  }

  /** Switches the display mode if both the host and the View support it, and returns the resulting mode. */
  setDisplayMode(mode: McpUiDisplayMode): Promise<McpUiDisplayMode> {
    return this.#call("setDisplayMode", mode);
  }

  async setWidth(pixels: number): Promise<void> {
    if (!(pixels > 0 && pixels < Infinity)) throw new Error("The width must be a number of pixels above 0.");
    return this.#call("setWidth", pixels);
  }

  /** From now on, answers the View's requests instead of the server. With no argument, the server answers again. */
  async answerWith(answers?: Answers): Promise<void> {
    validated(answersSchema, answers);
    return this.#call("answerWith", answers);
  }

  /** Asks the View to tear down, if this host sends that request, and then removes the View. */
  tearDown(): Promise<void> {
    return this.#call("tearDown");
  }

  /** Simulates reopening a chat: the View gets a new frame, with its old storage, view state and result. */
  remount(): Promise<void> {
    return this.#call("remount");
  }

  playback(): Promise<Playback> {
    return this.#call("playback");
  }

  /** The requests and notifications so far, in order. */
  messages(filter: MessageFilter = {}): Promise<Message[]> {
    return this.#call("messages", filter);
  }

  /** The messages of the View's uncaught errors. */
  async errors(): Promise<string[]> {
    return (await this.#call("faults")).errors.map(({ message }) => message);
  }

  /** What the test has clicked, typed and chosen in the View since it was mounted, as the steps of a case. */
  actions(): Promise<Action[]> {
    return this.#call("actions");
  }

  trace(): Promise<Trace> {
    return this.#call("trace");
  }
}

function positionOf(place: number | string, deltas: readonly string[]): number {
  if (typeof place === "number") {
    if (Number.isInteger(place) && place >= 0 && place <= deltas.length) return place;
    throw new Error(`There is no delta ${place}: the stream has ${deltas.length}.`);
  }
  const json = deltas.join("");
  if (!json.includes(place))
    throw new Error(`The stream never writes ${JSON.stringify(place)}. It is: ${excerpt(json, 400)}`);
  let missing = json.indexOf(place) + place.length;
  return deltas.findIndex(({ length }) => (missing -= length) <= 0) + 1;
}
