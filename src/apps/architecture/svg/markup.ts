export const SVG_MIME_TYPE = "image/svg+xml";

type Attributes = Record<string, string | number | undefined>;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function escapeText(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** Rounds to a tenth of a pixel. Nobody sees finer detail, and extra digits cost the model tokens. */
export function round(value: number): number {
  return Math.round(value * 10) / 10;
}

/** `content` is markup: text must have been through `escapeText`. */
export function element(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes)
    .map(([key, value]) =>
      value === undefined ? "" : ` ${key}="${typeof value === "number" ? round(value) : escapeText(value)}"`,
    )
    .join("");
  return content ? `<${name}${written}>${content}</${name}>` : `<${name}${written}/>`;
}
