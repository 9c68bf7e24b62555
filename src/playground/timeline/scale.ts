import type { LifePhase } from "../../trace/outline";

/** Each phase is widened by this fraction of all events, so that a short phase can be seen and clicked. */
const PADDING = 0.2;

interface Span {
  name: LifePhase;
  first: number;
  count: number;
  /** From 0 to 1, along the track. */
  left: number;
  width: number;
}

/** Positions events along the track. They are spaced evenly within each phase, since order matters more than time. */
export class Scale {
  readonly spans: Span[];

  constructor(phases: { name: LifePhase; index: number }[], total: number) {
    const weight = total * (1 + PADDING * phases.length);
    let left = 0;
    this.spans = phases.map(({ name, index }, position) => {
      const count = (phases[position + 1]?.index ?? total) - index;
      const width = (count + total * PADDING) / weight;
      left += width;
      return { name, first: index, count, left: left - width, width };
    });
  }

  placeOf(index: number): number {
    const span = this.spans.findLast(({ first }) => first <= index);
    return span ? span.left + (span.width * (index - span.first + 0.5)) / span.count : 0;
  }

  indexAt(place: number): number {
    const span = this.spans.findLast(({ left }) => left <= place);
    return span ? span.first + Math.floor((span.count * (place - span.left)) / span.width) : 0;
  }
}
