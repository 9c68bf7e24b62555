// A check mounts a View many times, and each mount repeats the View's writes, often with a new id or time in
// them. This file matches such a write with one that has already been sent.

/** The parts of a write that a View generates afresh in each mount. */
const VOLATILE = new RegExp(
  [
    /\d{4}-\d\d-\d\dT[\d:.]+Z?/, // a date and time
    /(?<![\w-])(?:(?=[\w-]*\d)[\w-]{10,}|-{4,}\w{16,}-*)/, // an id, a timestamp, or the boundary of a form's parts
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function withoutVolatileParts(text: string): string {
  return text.replace(VOLATILE, "*");
}

/** An earlier write that matches the one which a mount wants to send, and whose answer is replayed. */
export interface WriteMatch {
  key: string;
  /** The two writes differ in more than ids and times, so the answer may not fit. */
  loose: boolean;
  /**
   * Replaces the earlier write's ids and times in an answer with this mount's, since a View may look for its
   * own.
   */
  adapt(answer: string): string;
}

/** The keys of the writes that have gone out for one call, by the tool or address that they went to. */
export type SentWrites = Map<string, string[]>;

/**
 * One mount's writes. Each is matched with a different earlier write, so that two similar writes stay
 * distinct.
 */
export class Writes {
  readonly #sent: SentWrites;
  /** The key of each matched write, by the key of this mount's write. */
  readonly #matches = new Map<string, string>();
  readonly #taken = new Set<string>();

  constructor(sent: SentWrites) {
    this.#sent = sent;
  }

  /** With `anyWillDo`, the next unmatched write to the same place matches, whatever its content. */
  matchOf(place: string, key: string, anyWillDo: boolean): WriteMatch | undefined {
    const pattern = withoutVolatileParts(key);
    const sent = this.#sent.get(place) ?? [];
    const free = sent.filter((other) => !this.#taken.has(other));
    const match =
      this.#matches.get(key) ??
      sent.find((other) => other === key) ??
      free.find((other) => withoutVolatileParts(other) === pattern) ??
      (anyWillDo ? free[0] : undefined);
    if (match === undefined) return undefined;
    this.#pair(key, match);
    const loose = withoutVolatileParts(match) !== pattern;
    return { key: match, loose, adapt: loose || match === key ? (answer) => answer : swapping(match, key) };
  }

  /** Notes a write that has no match, and is about to be sent. */
  add(place: string, key: string): void {
    this.#sent.set(place, [...(this.#sent.get(place) ?? []), key]);
    this.#pair(key, key);
  }

  #pair(key: string, match: string): void {
    this.#matches.set(key, match);
    this.#taken.add(match);
  }
}

function swapping(match: string, key: string): WriteMatch["adapt"] {
  const own = key.match(VOLATILE) ?? [];
  const swaps = new Map(match.match(VOLATILE)?.map((part, index) => [part, own[index]]));
  return (answer) => answer.replace(VOLATILE, (part) => swaps.get(part) ?? part);
}
