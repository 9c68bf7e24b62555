import type { RelayLines } from "../driver/relay-lines";
import { routesOf } from "../driver/serve-job";
import { detailsOf, type Upstream } from "../driver/upstream";
import type { Task } from "../setup/setup";
import { messageOf } from "../values/error-message";

/** Node's side of one View: its job, consent, handlers and server, and what has gone wrong with them. */
export class ViewRelay {
  readonly number: number;
  readonly #upstream?: Upstream;
  readonly #closeRoutes: () => void;
  readonly #problems = new Set<string>();

  /** If `startsServer` is false, the View uses the server that an earlier View's relay has started. */
  constructor(
    lines: RelayLines,
    { job, mock, start, allows }: Task,
    { startsServer, refuses }: { startsServer: boolean; refuses: boolean },
  ) {
    this.#upstream = startsServer ? start?.() : undefined;
    if (this.#upstream) this.#upstream.onLost = (cause) => this.#problems.add(cause);
    const consent = async (name: string): Promise<boolean> => {
      if (!allows(name) && !refuses)
        this.#problems.add(
          `"${name}" is not marked read-only, and was not called. Consent with the option allowCalls: true, or allowCalls: [${JSON.stringify(name)}].`,
        );
      return allows(name);
    };
    const guarded: Task["mock"] =
      mock && ((request) => mock(request).catch((error) => (this.#problems.add(messageOf(error)), "refuse")));
    const opened = lines.open(routesOf({ job: () => job, consent, mock: guarded }, this.#upstream));
    this.number = opened.number;
    this.#closeRoutes = opened.close;
  }

  /** Returns the problems since the last call, and clears them. */
  takeProblems(): string[] {
    const problems = [...this.#problems];
    this.#problems.clear();
    return problems;
  }

  diagnostics(): string[] {
    return detailsOf(this.#upstream);
  }

  async close(): Promise<void> {
    this.#closeRoutes();
    await this.#upstream?.close();
  }
}
