import { toBase64 } from "@exodus/bytes/base64.js";
import { dig, stringAt } from "../values/json";

/**
 * A value that needs no encoding: printable ASCII, with no space at either end, that does not look encoded.
 */
const PLAIN = /^(?!=\?base64\?.*\?=$)[!-~]([\t -~]*[!-~])?$/;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/**
 * Returns a header for each argument that the schema marks with `x-mcp-header`. An HTTP server refuses a call
 * that lacks these headers, and the SDK's client leaves them out when it runs in a browser.
 */
export function mirroredHeaders(schema: unknown, value: unknown): Record<string, string> {
  const name = stringAt(schema, "x-mcp-header") ?? "";
  if (HEADER_NAME.test(name) && ["string", "number", "boolean"].includes(typeof value)) {
    const text = String(value);
    const encoded = PLAIN.test(text) ? text : `=?base64?${toBase64(new TextEncoder().encode(text))}?=`;
    return { [`Mcp-Param-${name}`]: encoded };
  }
  const properties = Object.entries(dig(schema, "properties") ?? {});
  return Object.assign({}, ...properties.map(([key, inner]) => mirroredHeaders(inner, dig(value, key))));
}
