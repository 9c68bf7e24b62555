import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";

/**
 * Decodes a user's file as UTF-8, unless a byte order mark says otherwise. With `mayBeCut`, an incomplete
 * last character is dropped instead of being an error.
 */
export function decodeText(bytes: Uint8Array, { mayBeCut = false } = {}): string {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch (error) {
    throw new Error(`This is not valid ${encoding.toUpperCase()} text. Save it as UTF-8.`, { cause: error });
  }
}
