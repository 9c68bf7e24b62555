import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";

/**
 * A user's file: UTF-8, unless a byte order mark says otherwise. A stream `mayBeCut` inside its last character,
 * which is then left out.
 */
export function decodeText(bytes: Uint8Array, { mayBeCut = false } = {}): string {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch (error) {
    throw new Error(`This is not valid ${encoding.toUpperCase()} text. Save it as UTF-8.`, { cause: error });
  }
}
