/** What a real host gives a View, and a check may not. A rule lists those that its verdict rests on. */
export type Need =
  /** All of its scripts run, in a browser that refuses them nothing. */
  | "code"
  /** The tool was called, and succeeded. */
  | "result"
  /** Its own calls and requests are answered. */
  | "answers"
  /** The arguments are not made up by Viewlab. */
  | "real-arguments"
  /** Neither the result nor an answer is a placeholder. */
  | "real-result"
  | "styles"
  | "images"
  | "fonts"
  /** On a dark host, the browser's colour scheme in its frame is dark too. */
  | "colour-scheme";

/** A point from which Viewlab does something other than a real host would. */
export interface Departure {
  kind: "departure";
  affects: Need[];
  /** The View got no stand-in, so it cannot show that it works. Absent if it got one. */
  missing?: true;
  /** The tool's own call has failed. */
  ofCall?: true;
  /** The index of the first event that it may affect, if that is an earlier one. */
  since?: number;
  /** What happened, and what the user can do about it. */
  text: string;
}

/** The View has to do without something. */
export function missing(need: Need, text: string): Departure {
  return { kind: "departure", affects: [need], missing: true, text };
}

/** The View gets something else in its place: a placeholder, a refusal, a fallback font. */
export function standIn(need: Need, text: string): Departure {
  return { kind: "departure", affects: [need], text };
}
