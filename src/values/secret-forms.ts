// The spellings in which a secret comes back, and how to find them in a text, whole or cut off.

export const MASK = "[secret]";

export interface Form {
  text: string;
  /** The text that replaces a match. */
  mask: string;
  /**
   * True if the text could occur by chance: inside another word, or as a word of Viewlab's or the protocol's.
   */
  ordinary: boolean;
}

export interface Match {
  start: number;
  end: number;
  mask: string;
}

/** Messages shorten long texts, and streams cut them. A piece of this length is still taken for the secret. */
const SHORTEST_PIECE = 12;
/**
 * A text is sampled in windows of this length, spaced so that any `SHORTEST_PIECE` contains a whole window.
 */
const WINDOW = 8;
const STRIDE = SHORTEST_PIECE - WINDOW + 1;
/** A secret at least this long cannot be an ordinary word. */
const LONG = 20;
const SHORTEST_RANDOM = 8;
const HTML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** "***" in base64. */
const BASE64_MASK = "Kioq";

/** Whether a text has letters next to digits, or capitals where an ordinary word has none. */
export function looksRandom(text: string): boolean {
  return /[a-z]\d|\d[a-z]/i.test(text) || /[a-z][A-Z]{2}|[A-Z]{2}[a-z]/.test(text);
}

export function formsOf(secret: string): Form[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const query = new URLSearchParams({ "": secret }).toString().slice(1);
  const spellings = new Set([
    secret,
    query,
    // `URLSearchParams` replaces a lone surrogate, on which `encodeURIComponent` would throw.
    encodeURIComponent(new URLSearchParams({ secret }).get("secret") ?? ""),
    json,
    json.replaceAll("/", "\\/"),
    JSON.stringify(json).slice(1, -1),
    secret.replace(/[&<>]/g, (character) => HTML_ESCAPES[character] ?? ""),
    secret.replace(/[&<>"]/g, (character) => HTML_ESCAPES[character] ?? ""),
  ]);
  const ordinary = secret.length < (looksRandom(secret) ? SHORTEST_RANDOM : LONG);
  return [...[...spellings].map((text) => ({ text, mask: MASK, ordinary })), ...base64FormsOf(secret)];
}

/**
 * Base64 spells three bytes at a time, so a secret inside a longer text has three spellings. The mask is base64
 * too, so that a file which holds the secret can still be decoded.
 */
function base64FormsOf(secret: string): Form[] {
  const bytes = Array.from(new TextEncoder().encode(secret), (byte) => String.fromCharCode(byte)).join("");
  return [0, 1, 2].flatMap((skipped) => {
    const groups = Math.floor((bytes.length - skipped) / 3);
    const text = btoa(bytes.slice(skipped, skipped + groups * 3));
    if (text.length < SHORTEST_RANDOM) return [];
    const spellings = new Set([text, text.replaceAll("+", "-").replaceAll("/", "_")]);
    return [...spellings].map((each) => ({ text: each, mask: BASE64_MASK.repeat(groups), ordinary: false }));
  });
}

/** Searches a text once, however many forms there are. */
export class FormIndex {
  readonly #known = new Set<string>();
  readonly #short: Form[] = [];
  readonly #windows = new Map<string, { form: Form; at: number }[]>();

  add(form: Form): void {
    if (this.#known.has(form.text)) return;
    this.#known.add(form.text);
    if (form.text.length < SHORTEST_PIECE) return void this.#short.push(form);
    for (let at = 0; at + WINDOW <= form.text.length; at++) {
      const window = form.text.slice(at, at + WINDOW);
      this.#windows.set(window, [...(this.#windows.get(window) ?? []), { form, at }]);
    }
  }

  /** Matches may overlap. */
  *find(text: string, withOrdinary: boolean): Generator<Match> {
    for (const { text: wanted, mask, ordinary } of this.#short) {
      if (ordinary && !withOrdinary) continue;
      for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1)) {
        const end = start + wanted.length;
        if (!ordinary || standsAlone(text, start, end)) yield { start, end, mask };
      }
    }
    if (this.#windows.size === 0) return;
    /** How far the text has been compared with each form. */
    const compared = new Map<Form, { shift: number; end: number }>();
    for (let sample = 0; sample + WINDOW <= text.length; sample += STRIDE) {
      for (const { form, at } of this.#windows.get(text.slice(sample, sample + WINDOW)) ?? []) {
        const [shift, last] = [sample - at, compared.get(form)];
        if ((form.ordinary && !withOrdinary) || (last?.shift === shift && sample < last.end)) continue;
        let [start, end] = [sample, sample + WINDOW];
        while (start > shift && text[start - 1] === form.text[start - 1 - shift]) start--;
        while (end < text.length && text[end] === form.text[end - shift]) end++;
        compared.set(form, { shift, end });
        const isPiece = end - start >= SHORTEST_PIECE && looksRandom(text.slice(start, end));
        if (isPiece || end - start === form.text.length)
          yield { start, end, mask: form.mask === MASK ? MASK : form.mask.slice(start - shift, end - shift) };
      }
    }
  }
}

function standsAlone(text: string, start: number, end: number): boolean {
  // What comes before may be an escape, such as \n or %20.
  const before = text.slice(Math.max(0, start - 3), start).replace(/(\\[a-z]|%[\dA-F]{2})$/i, " ");
  return !/[a-z\d]$/i.test(before) && !/[a-z\d]/i.test(text[end] ?? "");
}
