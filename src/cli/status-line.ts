import { createInterface } from "node:readline/promises";
import { inert } from "../report/terminal";

/**
 * Shows progress and questions on standard error. A terminal gets one line that is rewritten in place, and a
 * log gets at most one line per second.
 */
export class StatusLine {
  readonly #stream = process.stderr;
  #isAsking = false;
  #shownAt = -Infinity;
  #lastQuestion: Promise<unknown> = Promise.resolve();

  show(text: string): void {
    // Other workers go on meanwhile, and must not overwrite the question.
    if (this.#isAsking) return;
    if (!this.#stream.isTTY && performance.now() - this.#shownAt < 1000) return;
    this.#shownAt = performance.now();
    this.clear();
    this.#stream.write(
      this.#stream.isTTY ? inert(text).slice(0, this.#stream.columns - 1) : `${inert(text)}\n`,
    );
  }

  clear(): void {
    if (!this.#stream.isTTY) return;
    this.#stream.cursorTo(0);
    this.#stream.clearLine(0);
  }

  /** Returns true only if a person at a terminal says yes. Questions are asked one at a time. */
  async confirm(question: string, signal: AbortSignal): Promise<boolean> {
    if (!process.stdin.isTTY || !this.#stream.isTTY) return false;
    const answer = this.#lastQuestion.then(() => this.#ask(question, signal));
    this.#lastQuestion = answer;
    return /^y(es)?$/i.test((await answer).trim());
  }

  async #ask(question: string, signal: AbortSignal): Promise<string> {
    this.clear();
    this.#isAsking = true;
    // Without `terminal`, Ctrl-C stays a signal and Ctrl-D ends the input.
    const prompt = createInterface({ input: process.stdin, output: this.#stream, terminal: false, signal });
    const closed = new Promise<string>((resolve) => prompt.once("close", () => resolve("")));
    return Promise.race([prompt.question(`${inert(question)} [y/N] `), closed])
      .catch(() => "")
      .finally(() => {
        this.#isAsking = false;
        prompt.close();
      });
  }
}
