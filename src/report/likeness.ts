// Tells whether two findings, of different runs, are about the same fault.
import type { Result } from "./report";

/** The first line of each of a result's findings, including those that were omitted for lack of room. */
export function headlinesOf({ findings, omitted = [] }: Result): string[] {
  return [...findings.map(({ message }) => headlineOf(message)), ...omitted];
}

export function headlineOf(message: string): string {
  return message.replace(/\n.*/s, "");
}

/** A headline without what changes from build to build and from run to run. */
export function likenessOf(headline: string): string {
  return (
    headline
      // The hash in a bundle's name, which need not hold a digit.
      .replace(/[-.][\w-]{8}(?=\.(?:m?js|css)\b)/g, "")
      // Line numbers, pixels, ports, times and ids.
      .replace(/\b(?=\w*\d)\w+(?:[.,:-]\w*\d\w*)*/g, "#")
      // A name that a minifier has chosen.
      .replace(/(?<![\w$./])[\w$]{1,2}(?=\.\w| is not | is undefined)/g, "_")
  );
}

/** Those of the headlines that are like none of the others. */
export function unlike(headlines: string[], others: string[]): string[] {
  const known = new Set(others.map(likenessOf));
  return headlines.filter((headline) => !known.has(likenessOf(headline)));
}
