import { between, type Between } from "./between";
import { easeOut, MOVE_MS } from "./motion";

interface AttributeAnimation {
  target: string;
  valueAt: Between;
  startMs: number;
}

/** Moves SVG attributes frame by frame, since CSS cannot animate a line's ends or a text's position. */
export class AttributeAnimator {
  readonly #animations = new Map<Attr, AttributeAnimation>();
  #frame?: number;

  /** Starts from the attribute's current value, so that an animation can be redirected while it runs. */
  animate(attribute: Attr, target: string): void {
    if ((this.#animations.get(attribute)?.target ?? attribute.value) === target) return;
    const valueAt = between(attribute.name, attribute.value, target);
    if (!valueAt) return this.jump(attribute, target);
    this.#animations.set(attribute, { target, valueAt, startMs: performance.now() });
    if (this.#frame === undefined) this.#requestFrame();
  }

  jump(attribute: Attr, target: string): void {
    this.#animations.delete(attribute);
    if (attribute.value !== target) attribute.value = target;
  }

  #requestFrame(): void {
    this.#frame = requestAnimationFrame(() => this.#step());
  }

  #step(): void {
    const now = performance.now();
    for (const [attribute, { target, valueAt, startMs }] of this.#animations) {
      const progress = (now - startMs) / MOVE_MS;
      if (progress < 1) attribute.value = valueAt(easeOut(progress));
      else this.jump(attribute, target);
    }
    this.#frame = undefined;
    if (this.#animations.size > 0) this.#requestFrame();
  }
}
