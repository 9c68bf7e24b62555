/** One visible element. */
export interface PictureNode {
  /** Its place among the visible elements, such as `/main:0/li:2`. */
  path: string;
  /** Its own text or form value, without that of its children. */
  text: string;
  /** Everything else that decides how it looks: colours, geometry, pixels. */
  looks: string;
  /** What it shows by itself: text, media or a control, or just a fill or border. A mere wrapper has none. */
  ink?: "content" | "box";
  /** `declared` is ARIA or an indeterminate progress bar; `spinner` an endless animation named like a loader. */
  activity?: "declared" | "spinner" | "animated";
}

/** What a View shows at one moment, reduced to data that can be compared. */
export interface Picture {
  nodes: PictureNode[];
  /** Web fonts in use. */
  fonts: string[];
  frameHeight: number;
  /** Where the lowest ink ends, leaving out what the View's own scrollers hide. */
  inkBottom: number;
  /** Pixels of content hidden inside a scroller that reaches the frame's lower edge. */
  squeezedHeight: number;
}

/** Boxes count only if the data brought them: an empty card is blank, a bar chart is not. */
export function isBlank(picture: Picture, before?: Picture): boolean {
  const earlierLooks = new Set(before?.nodes.map((node) => node.looks));
  return !picture.nodes.some(({ ink, looks }) => ink === "content" || (ink && !earlierLooks.has(looks)));
}

export function describeNode({ path, text }: PictureNode): string {
  const tag = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(":"));
  return text ? `<${tag}> "${text}"` : `<${tag}>`;
}
