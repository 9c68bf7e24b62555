import { blockOf, overlay, shift, type Block, type Box } from "./block";
import { setText } from "./text";

export interface Panel extends Pick<Box, "id" | "color"> {
  shape: "lane" | "core" | "band";
  heading: string;
  caption?: string;
  /** Keeps the heading clear of an arrow that passes it. */
  headingWidth?: number;
}

export const PANEL_PADDING = 12;
const TOP = 10;
const CAPTION_GAP = 24;

export function innerWidth(width: number): number {
  return width - 2 * PANEL_PADDING;
}

/** A frame with a heading, around content of `innerWidth(width)`. It grows to `minHeight` with the content centred. */
export function panel(
  { heading, caption, headingWidth, ...frame }: Panel,
  width: number,
  content: (contentTop: number) => Block,
  minHeight = 0,
): Block {
  const inner = innerWidth(width);
  const title = setText(
    heading,
    frame.shape === "band" ? "heading" : "zone",
    headingWidth ?? inner,
    PANEL_PADDING,
    TOP,
  );
  const below = setText(caption, "detail", inner, PANEL_PADDING, TOP + title.height + 2);
  const fitsBeside = title.width + CAPTION_GAP + below.width <= inner;
  const aside = fitsBeside ? { ...below, x: PANEL_PADDING + inner - below.width, y: TOP + 1 } : below;
  const headingBottom = Math.max(TOP + title.height, aside.height && aside.y + aside.height) + 9;

  const needed = content(headingBottom);
  const slack = Math.max(0, minHeight - headingBottom - needed.height - PANEL_PADDING);
  const top = headingBottom + Math.round(slack / 2);
  const height = headingBottom + needed.height + slack + (needed.height > 0 ? PANEL_PADDING : 0);
  return overlay([
    blockOf({ ...frame, width, height, texts: [title, aside] }),
    shift(needed, PANEL_PADDING, top),
  ]);
}
