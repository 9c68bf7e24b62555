import { allAnimations, allRoots } from "./rendered-tree";

const SVG_ANIMATIONS = "animate, animateTransform, animateMotion";
const FAR_ALONG_S = 3600;
/** Spinners turn about once a second, and decoration far more slowly. */
const SLOWEST_SPIN_MS = 2000;
const FULL_TURN = /\b3(59|60)(\.\d+)?deg|\b1turn/;

export type Motion = "spin" | "other";

/**
 * Rewinds endless animations to a fixed point, so that pictures can be compared. Returns how each animated
 * element moves.
 */
export function rewindEndlessAnimations(): Map<Element | null, Motion> {
  const motions = new Map<Element | null, Motion>();
  function note(element: Element | null, turns: boolean, durationMs: number): void {
    if (turns && durationMs <= SLOWEST_SPIN_MS) motions.set(element, "spin");
    else if (!motions.has(element)) motions.set(element, "other");
  }

  for (const animation of allAnimations()) {
    const effect = animation.effect as KeyframeEffect | null;
    const timing = effect?.getComputedTiming();
    if (!effect || animation.playState !== "running" || timing?.endTime !== Infinity) continue;
    animation.currentTime = 0;
    const turns = effect
      .getKeyframes()
      .some(({ transform, rotate }) => FULL_TURN.test(`${transform} ${rotate}`));
    note(effect.target, turns, Number(timing.duration));
  }

  const declared = allRoots().flatMap((root) => [
    ...root.querySelectorAll<SVGAnimationElement>(SVG_ANIMATIONS),
  ]);
  for (const animation of declared) {
    // SMIL animations share one timeline for each <svg>. Seeking far ahead ends the finite ones.
    animation.ownerSVGElement?.setCurrentTime(FAR_ALONG_S);
    if (!animation.matches('[repeatCount="indefinite"]')) continue;
    const turns = animation.matches('[type="rotate"]:is([to^="360"], [values*="360"])');
    note(animation.targetElement, turns, durationOf(animation));
  }
  return motions;
}

function durationOf(animation: SVGAnimationElement): number {
  try {
    return animation.getSimpleDuration() * 1000;
  } catch {
    // The call throws if the animation has no defined duration.
    return Infinity;
  }
}
