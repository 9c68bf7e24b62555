import { draw, type Drawing, type Look, type Problem } from "../engine";
import { healSource } from "../heal-source";
import type { Canvas, Showing } from "./canvas";

export interface Order extends Showing {
  source: string;
  look: Look;
  /** What to show if the source has an error: the last good drawing, or the lines above the error. */
  fallback: "last" | "prefix";
}

/** Long enough for a burst of partials or keystrokes to become one drawing. */
const GATHER_MS = 30;

/** Draws one source at a time, and always the newest, so that work cannot queue up or finish out of turn. */
export class Painter {
  readonly #canvas: Canvas;
  readonly #onPainted: (problem?: Problem) => void;
  #wanted?: Order;
  #lastDurationMs = 0;
  #lastGood = "";

  constructor(canvas: Canvas, onPainted: (problem?: Problem) => void) {
    this.#canvas = canvas;
    this.#onPainted = onPainted;
  }

  paint(order: Order): void {
    // Most partials end inside a line, and heal to what is already there.
    if (JSON.stringify(order) === JSON.stringify(this.#wanted)) return;
    this.#wanted = order;
    if (this.#canvas.busy) return;
    this.#canvas.busy = true;
    // After a slow drawing, wait as long as it took, which leaves time to handle typing and messages.
    setTimeout(() => void this.#catchUp(), Math.max(GATHER_MS, this.#lastDurationMs));
  }

  async #catchUp(): Promise<void> {
    const order = this.#wanted as Order;
    const startMs = performance.now();
    const { drawing, problem } = await draw(order.source, order.look);
    const usable = drawing && !(drawing.empty && order.growing);
    // The fallback is drawn again instead of being left on screen, since the theme may have changed.
    const shown = usable ? drawing : await this.#fallBack(order, problem);
    if (order !== this.#wanted) return this.#catchUp();

    this.#canvas.busy = false;
    this.#lastDurationMs = performance.now() - startMs;
    if (usable) this.#lastGood = order.source;
    if (shown && !shown.empty) this.#canvas.show(shown, order);
    else this.#canvas.clear();
    this.#onPainted(order.growing ? undefined : problem);
  }

  async #fallBack({ source, look, fallback }: Order, problem?: Problem): Promise<Drawing | undefined> {
    const above = source.split("\n").slice(0, (problem?.line ?? 1) - 1);
    const standIn = fallback === "last" ? this.#lastGood : healSource(`${above.join("\n")}\n`);
    return (await draw(standIn, look)).drawing;
  }
}
