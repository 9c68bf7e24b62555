import { draw, type Drawing, type Appearance, type Problem } from "../engine";
import { healSource } from "../heal-source";
import type { Canvas, ShowOptions } from "./canvas";

export interface PaintRequest extends ShowOptions {
  source: string;
  appearance: Appearance;
  /** What to show if the source has an error: the last good drawing, or the lines above the error. */
  fallback: "last" | "prefix";
}

/** Long enough for a burst of partials or keystrokes to become one drawing. */
const GATHER_MS = 30;

/** Draws one source at a time, and always the newest, so that work cannot queue up or finish out of turn. */
export class Painter {
  readonly #canvas: Canvas;
  readonly #onPainted: (problem?: Problem) => void;
  #wanted?: PaintRequest;
  #lastDurationMs = 0;
  #lastGood = "";

  constructor(canvas: Canvas, onPainted: (problem?: Problem) => void) {
    this.#canvas = canvas;
    this.#onPainted = onPainted;
  }

  paint(request: PaintRequest): void {
    // Most partials end inside a line, and heal to what is already there.
    if (JSON.stringify(request) === JSON.stringify(this.#wanted)) return;
    this.#wanted = request;
    if (this.#canvas.busy) return;
    this.#canvas.busy = true;
    // After a slow drawing, wait as long as it took, which leaves time to handle typing and messages.
    setTimeout(() => void this.#catchUp(), Math.max(GATHER_MS, this.#lastDurationMs));
  }

  async #catchUp(): Promise<void> {
    const request = this.#wanted as PaintRequest;
    const startMs = performance.now();
    const { drawing, problem } = await draw(request.source, request.appearance);
    const usable = drawing && !(drawing.empty && request.growing);
    // The fallback is drawn again instead of being left on screen, since the theme may have changed.
    const shown = usable ? drawing : await this.#fallBack(request, problem);
    if (request !== this.#wanted) return this.#catchUp();

    this.#canvas.busy = false;
    this.#lastDurationMs = performance.now() - startMs;
    if (usable) this.#lastGood = request.source;
    if (shown && !shown.empty) this.#canvas.show(shown, request);
    else this.#canvas.clear();
    this.#onPainted(request.growing ? undefined : problem);
  }

  async #fallBack(
    { source, appearance, fallback }: PaintRequest,
    problem?: Problem,
  ): Promise<Drawing | undefined> {
    const above = source.split("\n").slice(0, (problem?.line ?? 1) - 1);
    const standIn = fallback === "last" ? this.#lastGood : healSource(`${above.join("\n")}\n`);
    return (await draw(standIn, appearance)).drawing;
  }
}
