// Most schemas have no `examples`, but many descriptions give one.
import { dig, stringAt } from "../values/json";

const LEAD =
  /\b(?:e\.g\.?|eg\.|for example|for instance|examples?|such as|like|defaults?(?: to| is)?|one of)[\s:,]+/gi;
const QUOTED = /^[[(]?["'`“‘]([^"'`”’\n]{1,80})["'`”’]/;
/** An unquoted value counts only if it cannot be ordinary prose: a name, a code, an address or a number. */
const BARE = /^(?:\p{Lu}[\p{L}\d.-]*(?: \p{Lu}[\p{L}\d.-]*)*|[^\s,;)]*[\d/_@][^\s,;)]*)(?=$|[\s,;)])/u;

/** The first value that a property's description gives, if it fits the property. */
export function describedValue(schema: unknown): string | number | undefined {
  const description = (stringAt(schema, "description") ?? "").slice(0, 2000);
  const type = [dig(schema, "type")].flat()[0];
  const limit = (name: string, otherwise: number): number => Number(dig(schema, name) ?? otherwise);
  for (const { index, 0: lead } of description.matchAll(LEAD)) {
    const rest = description.slice(index + lead.length);
    const text = QUOTED.exec(rest)?.[1] ?? BARE.exec(rest)?.[0].replace(/\.$/, "");
    if (!text) continue;
    if (
      type === "string" &&
      text.length >= limit("minLength", 0) &&
      text.length <= limit("maxLength", Infinity)
    )
      return text;
    const number = Number(text);
    const isOfType = type === "number" || (type === "integer" && Number.isInteger(number));
    if (isOfType && number >= limit("minimum", -Infinity) && number <= limit("maximum", Infinity))
      return number;
  }
  return undefined;
}
