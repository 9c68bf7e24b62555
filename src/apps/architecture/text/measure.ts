import arimo from "./arimo-advances.json";

export type Weight = "regular" | "bold";

export interface Font {
  size: number;
  weight: Weight;
}

const ADVANCES = { regular: byCharacter(arimo.regular), bold: byCharacter(arimo.bold) };

/** Ideographs, kana, Hangul and their punctuation, which no font makes wider than an em. */
const FULL_WIDTH = /[\p{sc=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/u;

/** Typical advances, in ems, for characters whose width depends on the reader's fallback font. */
const GUESSES: [RegExp, number][] = [
  [/[\p{Mn}\p{Me}\p{Cf}\p{Emoji_Modifier}]/u, 0],
  [/\p{Extended_Pictographic}/u, 1.25],
  [/[\p{sc=Arabic}\p{Mc}\uff61-\uff9f]/u, 0.5],
  [/[\p{L}\p{N}\p{Regional_Indicator}]/u, 0.62],
];
const SYMBOL_GUESS = 0.95;

function byCharacter(charactersByAdvance: Record<string, string>): Map<string, number> {
  return new Map(
    Object.entries(charactersByAdvance).flatMap(([advance, characters]) =>
      [...characters].map((character) => [character, Number(advance) / arimo.unitsPerEm] as const),
    ),
  );
}

function knownAdvance(character: string, weight: Weight): number | undefined {
  return ADVANCES[weight].get(character) ?? (FULL_WIDTH.test(character) ? 1 : undefined);
}

function guessedAdvance(character: string): number {
  return GUESSES.find(([kind]) => kind.test(character))?.[1] ?? SYMBOL_GUESS;
}

/** Measures without kerning and ligatures, which the stylesheet turns off. */
export function measure(text: string, { size, weight }: Font): number {
  // An emoji that is joined to the one before shares its glyph.
  const spacing = text.replace(/\u200d\p{Extended_Pictographic}/gu, "");
  let ems = 0;
  for (const character of spacing) ems += knownAdvance(character, weight) ?? guessedAdvance(character);
  return ems * size;
}

/** Whether `measure` has to guess. */
export function isGuessed(text: string, { weight }: Font): boolean {
  return [...text].some((character) => knownAdvance(character, weight) === undefined);
}
