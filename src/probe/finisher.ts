import { withBuiltIns } from "./built-ins";
import { allAnimations } from "./rendered-tree";

/** One that starts again more often than this, while time stands still, would do so for ever. */
const MAX_ROUNDS = 3;

/** CSS and Web Animations run on real time, so they skip to their end. */
export class Finisher {
  #atMs?: number;
  #untold = false;
  #finished = new WeakMap<object, string[]>();

  /** Says whether the View has news to hear, which takes a real frame. */
  finishAll(nowMs: number): boolean {
    const overdue = this.#untold && nowMs !== this.#atMs;
    if (nowMs !== this.#atMs) [this.#atMs, this.#finished] = [nowMs, new WeakMap()];
    const animations = allAnimations();
    const round = animations.length > 0 ? withBuiltIns(() => this.#finish(animations)) : Infinity;
    const hasNews = overdue || round <= MAX_ROUNDS;
    this.#untold = !hasNews && (this.#untold || round < Infinity);
    return hasNews;
  }

  /** Gives the lowest round that one of them was in. */
  #finish(animations: Animation[]): number {
    const finite = animations
      .filter((animation) => animation.playState === "running" && animation.playbackRate !== 0)
      .filter((animation) => Number.isFinite(animation.effect?.getComputedTiming().endTime));
    for (const animation of finite) animation.finish();
    return Math.min(...finite.map(({ effect }) => this.#roundOf(effect as KeyframeEffect)));
  }

  #roundOf(effect: KeyframeEffect): number {
    const [target, frames] = [effect.target ?? effect, JSON.stringify(effect.getKeyframes())];
    const all = [...(this.#finished.get(target) ?? []), frames];
    this.#finished.set(target, all);
    return all.filter((each) => each === frames).length;
  }
}
