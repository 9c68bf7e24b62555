import { LineBreaker } from "linebreak";
import { isGuessed, measure, type Font } from "./measure";

export interface Line {
  text: string;
  width: number;
  /** Whether the width is an estimate, in which case the line must be stretched or squeezed to it. */
  guessed: boolean;
  /** Whether white space was dropped at the end of the line. */
  endsWord: boolean;
}

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** Breaks text where Unicode allows, and inside a word only if that alone is too wide. Nothing is cut off. */
export function wrap(text: string, font: Font, maxWidth: number): Line[] {
  const lines: string[] = [];
  let line = "";
  let width = 0;
  for (const piece of piecesOf(printable(text), font, maxWidth)) {
    const ink = withoutBreak(piece);
    if (line.endsWith("\n") || (line && ink && width + measure(ink, font) > maxWidth)) {
      lines.push(line);
      line = "";
      width = 0;
    }
    line += piece;
    width += measure(piece, font);
  }
  return [...lines, line].filter(withoutBreak).map((whole) => {
    const text = withoutBreak(whole);
    const width = measure(text, font);
    return {
      text,
      width: Math.min(width, maxWidth),
      guessed: width > maxWidth || isGuessed(text, font),
      endsWord: text !== whole,
    };
  });
}

/** Drops what XML forbids, which includes the half surrogate pair that can end a partial. */
export function printable(text: string): string {
  return text
    .replace(/[^\S\n\u00a0\u3000]/g, " ")
    .replace(/(?!\n)[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "")
    .replace(/[ \n]+/g, (space) => (space.includes("\n") ? "\n" : " "))
    .trim();
}

function withoutBreak(text: string): string {
  return text.replace(/[ \n]$/, "");
}

/** Ways to split text, from the best to the last resort. */
const SPLITTERS: ((text: string) => string[])[] = [
  (text) => Array.from(new LineBreaker(text), ({ substring }) => substring),
  (identifier) => identifier.split(/(?<=[_.:])(?=\w)|(?<=[a-z])(?=[A-Z])/),
  (word) => Array.from(graphemes.segment(word), ({ segment }) => segment),
];

function piecesOf(text: string, font: Font, maxWidth: number, [split, ...finer] = SPLITTERS): string[] {
  if (!split) return [text];
  return split(text).flatMap((piece) =>
    measure(withoutBreak(piece), font) <= maxWidth ? piece : piecesOf(piece, font, maxWidth, finer),
  );
}
