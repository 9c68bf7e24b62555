// A check mounts a View many times, and each mount makes the View's writes again, often with a new id or time in
// them. Here a write is recognised as one that has gone out already.

/** What a View makes anew in each mount. */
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

/** The write that stands for one which a mount wants to make. */
export interface Twin {
  key: string;
  /** They differ in more than ids and times, so the answer may not fit. */
  loose: boolean;
  /** Puts this mount's ids and times in place of the twin's, for a View that looks for its own in the answer. */
  adapt(answer: string): string;
}

/** The keys of the writes that have gone out for one call, by the tool or address that they went to. */
export type SentWrites = Map<string, string[]>;

/** One mount's writes. Each gets a twin of its own, so that two like writes stay two. */
export class Writes {
  readonly #sent: SentWrites;
  /** The key of each twin, by that of this mount's write. */
  readonly #twins = new Map<string, string>();
  readonly #taken = new Set<string>();

  constructor(sent: SentWrites) {
    this.#sent = sent;
  }

  /** With `anyWillDo`, the next write to the same place is the twin, whatever it holds. */
  twinOf(place: string, key: string, anyWillDo: boolean): Twin | undefined {
    const pattern = withoutVolatileParts(key);
    const sent = this.#sent.get(place) ?? [];
    const free = sent.filter((other) => !this.#taken.has(other));
    const twin =
      this.#twins.get(key) ??
      sent.find((other) => other === key) ??
      free.find((other) => withoutVolatileParts(other) === pattern) ??
      (anyWillDo ? free[0] : undefined);
    if (twin === undefined) return undefined;
    this.#pair(key, twin);
    const loose = withoutVolatileParts(twin) !== pattern;
    return { key: twin, loose, adapt: loose || twin === key ? (answer) => answer : swapping(twin, key) };
  }

  /** Notes a write that has no twin, and is going out. */
  add(place: string, key: string): void {
    this.#sent.set(place, [...(this.#sent.get(place) ?? []), key]);
    this.#pair(key, key);
  }

  #pair(key: string, twin: string): void {
    this.#twins.set(key, twin);
    this.#taken.add(twin);
  }
}

function swapping(twin: string, key: string): Twin["adapt"] {
  const own = key.match(VOLATILE) ?? [];
  const swaps = new Map(twin.match(VOLATILE)?.map((part, index) => [part, own[index]]));
  return (answer) => answer.replace(VOLATILE, (part) => swaps.get(part) ?? part);
}
