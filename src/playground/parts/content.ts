import { excerpt } from "../../values/excerpt";
import { dig, stringAt } from "../../values/json";

const MAX_SHOWN = 20_000;

/** Content blocks as a reader of plain text gets them. One block may stand in place of a list. */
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
