import { withBuiltIns } from "./built-ins";
import { allAnimations } from "./rendered-tree";

/** An animation that restarts more often than this while time stands still is taken to loop for ever. */
const MAX_ROUNDS = 3;

/** Skips CSS and Web Animations to their end, since they run on real time and not on the frozen clock. */
export class AnimationFinisher {
  #atMs?: number;
  #hasDeferredEvents = false;
  #finished = new WeakMap<object, string[]>();

  /**
   * Finishes all finite animations, and returns whether a real frame is needed to deliver their end events.
   * For an animation that loops, that frame is put off until time has moved.
   */
  finishAll(nowMs: number): boolean {
    const overdue = this.#hasDeferredEvents && nowMs !== this.#atMs;
    if (nowMs !== this.#atMs) [this.#atMs, this.#finished] = [nowMs, new WeakMap()];
    const animations = allAnimations();
    const round = animations.length > 0 ? withBuiltIns(() => this.#finish(animations)) : Infinity;
    const needsFrame = overdue || round <= MAX_ROUNDS;
    this.#hasDeferredEvents = !needsFrame && (this.#hasDeferredEvents || round < Infinity);
    return needsFrame;
  }

  /** Finishes the animations, and returns the lowest count of times that any has run at this View time. */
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
