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
    const finite = allAnimations()
      .filter((animation) => animation.playState === "running" && animation.playbackRate !== 0)
      .filter((animation) => Number.isFinite(animation.effect?.getComputedTiming().endTime));
    const rounds = finite.map((animation) => {
      animation.finish();
      return this.#roundOf(animation.effect as KeyframeEffect);
    });
    const hasNews = overdue || rounds.some((round) => round <= MAX_ROUNDS);
    this.#untold = !hasNews && (this.#untold || rounds.length > 0);
    return hasNews;
  }

  #roundOf(effect: KeyframeEffect): number {
    const [target, frames] = [effect.target ?? effect, JSON.stringify(effect.getKeyframes())];
    const all = [...(this.#finished.get(target) ?? []), frames];
    this.#finished.set(target, all);
    return all.filter((each) => each === frames).length;
  }
}
