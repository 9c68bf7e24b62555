// What the explorer types.

/** One word, so that it can be recognised in whatever the View sends. */
const WORD = "Sampletext";
const BY_TYPE: Record<string, string[] | undefined> = {
  email: [`${WORD.toLowerCase()}@example.com`],
  url: [`https://example.com/${WORD.toLowerCase()}`],
  tel: ["2025550123", "202-555-0123", "+12025550123"],
  password: [`${WORD}-2027!`],
  date: ["2030-01-15"],
  "datetime-local": ["2030-01-15T10:30"],
  month: ["2030-01"],
  week: ["2030-W03"],
  time: ["10:30"],
  color: ["#3366cc"],
  number: ["7"],
};
/** Fallbacks for a field that has a pattern or a minimum length. */
const OTHER_TEXTS = [
  WORD.toLowerCase(),
  WORD.toUpperCase(),
  "4821",
  "48213",
  "482135",
  "AB-123",
  `${WORD} `.repeat(12).trim(),
];
const PROSE = /^[\p{L}\p{N}][\p{L}\p{N}\s.,!?'-]*$/u;

/** A value that the field accepts, if one can be found. */
export function valueFor(field: HTMLElement): string | undefined {
  if (!field.matches("input, textarea")) return changed(field.innerText.trim());
  const input = field as HTMLInputElement;
  const { type, value, inputMode, placeholder, min, max } = input;
  const byType =
    BY_TYPE[/numeric|decimal/.test(inputMode) && type === "text" ? "number" : type] ?? BY_TYPE[inputMode];
  const trial = input.cloneNode() as HTMLInputElement;
  const accepts = (text: string): boolean => {
    trial.value = text;
    // The browser enforces `minLength` and `maxLength` only on text that a real user has typed.
    const fits = text.length >= input.minLength && (input.maxLength < 0 || text.length <= input.maxLength);
    return text !== "" && trial.value === text && trial.validity.valid && fits;
  };
  const candidates = byType ? [...byType, max, min] : [changed(value), WORD.slice(0, input.maxLength)];
  return [...candidates, value, placeholder, ...OTHER_TEXTS].find(accepts);
}

/**
 * Appends the sample word to prose. Code or an address is left as it is, since an extra word would break it.
 */
function changed(text: string): string {
  if (!text) return WORD;
  return PROSE.test(text) && /\p{L}/u.test(text) ? `${text} ${WORD}` : text;
}
