// Performs and records a user's actions in one mount of a check.
import type { Step } from "../scenarios/scenario";
import { describeAction, type Action } from "../trace/action";
import { endsPath } from "../trace/exploration";
import type { Recorder } from "../trace/recorder";
import { Explorer } from "./explorer";
import type { Pacer } from "./pacer";
import type { Session } from "./session";

/** View time to wait after an action: enough for a debounced search to run and a transition to end. */
const AFTER_ACTION_MS = 1000;

interface Options {
  session: Session;
  pacer: Pacer;
  recorder: Recorder;
  /** The keys of the read-only calls that exploring has triggered in this View. */
  reads: Set<string>;
  recordScreen(): Promise<void>;
}

export class Actor {
  readonly #options: Options;
  readonly #typed: string[] = [];
  /** The actions of this mount's steps so far. */
  readonly #path: Action[] = [];
  #explorer?: Explorer;

  constructor(options: Options) {
    this.#options = options;
  }

  async perform({ action, given }: Extract<Step, { do: "act" }>): Promise<void> {
    const { session } = this.#options;
    if (!given) this.#limitReach(action.do === "fill" ? action : undefined);
    const secret = action.do === "fill" && (await session.frame.probe.remote.isSecret(action));
    this.#path.push(secret && given ? { ...action, value: "•••" } : action);
    if (await this.#act(action, [...this.#path], given)) return;
    const text = given
      ? `Step ${this.#path.length} of the case cannot be done: ${describeAction(this.#path.at(-1) as Action)}. The View shows no such control that can be used.`
      : `The View no longer shows the control for this: ${describeAction(action)}.`;
    session.guard.halt("skipped", text);
  }

  explore(step: Extract<Step, { do: "explore" }>): Promise<void> {
    const { session, recorder, recordScreen } = this.#options;
    const act = async (path: Action[], types = false): Promise<string | undefined> => {
      const [action, since] = [path.at(-1) as Action, recorder.trace.events.length];
      this.#limitReach(types ? action : undefined);
      await this.#act(action, [...this.#path, ...path]);
      return recorder.trace.events.slice(since).find(endsPath)?.text;
    };
    this.#explorer = new Explorer({ survey: session.frame.probe.remote.survey, act, recordScreen }, step);
    return this.#explorer.explore();
  }

  /** Call this however the mount ended, so that the next mount can continue the exploration. */
  recordExploration(): void {
    const exploration = this.#explorer?.exploration;
    if (exploration)
      this.#options.recorder.record({ kind: "explored", exploration: structuredClone(exploration) });
  }

  #limitReach(typing: Action | undefined): void {
    if (typing?.value) this.#typed.push(typing.value);
    this.#options.session.limitToExploring({ typed: this.#typed, reads: this.#options.reads });
  }

  async #act(action: Action, path: Action[], given?: true): Promise<boolean> {
    const { session, pacer, recorder } = this.#options;
    recorder.record({ kind: "action", path, ...(given && { given }) });
    const found = await session.frame.probe.remote.act(action);
    session.context.sizer.catchUp();
    await pacer.wait(AFTER_ACTION_MS);
    return found;
  }
}
