import { TEXT_STYLES, type StyleName } from "../text/styles";
import { wrap } from "../text/wrap";
import { blockOf, EMPTY, type Block, type Text } from "./block";

/** Text that is absent or blank has no lines and no height. */
export function setText(content: string | undefined, style: StyleName, maxWidth: number, x = 0, y = 0): Text {
  const lines = wrap(content ?? "", TEXT_STYLES[style], maxWidth);
  const width = Math.ceil(Math.max(0, ...lines.map((line) => line.width)));
  return { style, lines, x, y, width, height: lines.length * TEXT_STYLES[style].lineHeight };
}

/** A block that holds only text, with no frame. */
export function label(id: string, text: Text): Block {
  const { width, height } = text;
  return height > 0 ? blockOf({ id, shape: "label", width, height, texts: [text] }) : EMPTY;
}
