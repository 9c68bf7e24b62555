import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** The Encoding Standard's "decode": UTF-8, unless a byte order mark says otherwise. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}
