import { excerpt } from "../../values/excerpt";
import { dig, stringAt } from "../../values/json";

const MAX_SHOWN = 20_000;

/** Turns content blocks into plain text, one string for each. A single block is accepted in place of a list. */
export function textsOf(content: unknown, limit = MAX_SHOWN): string[] {
  return [content ?? []].flat().map((block) => {
    const text = stringAt(block, "text") ?? stringAt(block, "resource", "text");
    const about = stringAt(block, "uri") ?? stringAt(block, "resource", "uri") ?? stringAt(block, "mimeType");
    return excerpt(
      text ??
        `[${[dig(block, "type"), about]
          .filter(Boolean)
          .map((part) => excerpt(part))
          .join(": ")}]`,
      limit,
    );
  });
}
