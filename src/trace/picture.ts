export type Side = "top" | "right" | "bottom" | "left";

/** A box that clips or scrolls what it holds. */
export interface Pane {
  box: string;
  /** How many pixels of content the user can scroll in from each side. Absent if it does not scroll. */
  beyond?: Record<Side, number>;
}

/** The area in which a tap operates a control. */
export interface TapTarget {
  /** What a user would call it. Empty if it has no label. */
  name: string;
  box: string;
  /** A link in running text, whose size the text decides. */
  inSentence?: true;
}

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
  /** Where its ink lies on the page: left, top, width and height. */
  box?: string;
  /** Where its own text lies, without the padding around it. */
  textBox?: string;
  pane?: Pane;
  /** Set for a control that is enabled. */
  target?: TapTarget;
  /** The element has `position: fixed`, so scrolling its ancestors does not move it. */
  fixed?: true;
  /** `declared` is ARIA or an indeterminate progress bar; `spinner` an endless animation that turns or is named like one. */
  activity?: "declared" | "spinner" | "animated";
  /** The element is, or lies in, one that is marked as an alert or an error. */
  alert?: true;
  editable?: true;
  /** No scrolling shows this text: it is beyond the `frame`, or a `box` of the View's own clips it. */
  cutOff?: "frame" | "box";
  /** The ratio of its text to its background, where that is known and less than WCAG AA asks for. */
  contrast?: number;
}

/** What a View shows at one moment, reduced to data that can be compared. */
export interface Picture {
  nodes: PictureNode[];
  /** Web fonts in use. */
  fonts: string[];
  /** Web fonts that some text asks for, and that did not load. */
  failedFonts?: string[];
  /** If it shows no content: a text that is in the document, and what hides it. */
  hiddenText?: { text: string; by: string };
  frameHeight: number;
  /** The frame, as the page's own pane. Pictures of earlier versions lack it, and all panes and tap targets. */
  viewport?: Pane;
  /** Where the lowest ink ends, leaving out what the View's own scrollers hide. */
  inkBottom: number;
  /** Where the page ends, without what floats over it, such as a menu or a tooltip. */
  flowBottom?: number;
  /** Pixels of content hidden inside a scroller that reaches the frame's lower edge. */
  squeezedHeight: number;
  /** By how much the page is wider than the frame. */
  overflowWidth: number;
  /** The path of the ink that reaches furthest along a line, outside the View's own scrollers. */
  furthest?: string;
  /** When the document last changed, in View time. */
  changedAtMs: number;
  /** How long the View has busy-waited on its clock so far. */
  spunMs: number;
}

/** Text with no more contrast than this has the colour of its background. */
const INVISIBLE_CONTRAST = 1.1;

/**
 * Whether a picture shows no content. A box counts only if it is new since `before`: an empty card is blank,
 * but a bar chart is not.
 */
export function isBlank(picture: Picture, before?: Picture): boolean {
  const earlierLooks = new Set(before?.nodes.map((node) => node.looks));
  return !picture.nodes.some((node) =>
    node.ink === "content" ? !isInvisible(node) : node.ink && !earlierLooks.has(node.looks),
  );
}

export function isInvisible({ contrast = Infinity }: PictureNode): boolean {
  return contrast <= INVISIBLE_CONTRAST;
}

/** A picture's texts with each number replaced by 0, since clocks and counters differ between runs. */
export function wordingOf(picture: Picture | undefined): string[] {
  return picture?.nodes.map(({ text }) => text.replace(/\d+/g, "0")) ?? [];
}

/**
 * A node's path without the positions, such as `/main/li`, so that it does not depend on earlier siblings.
 */
export function placeOf({ path }: PictureNode): string {
  return path.replace(/:\d+/g, "");
}

export function tagOf({ path }: PictureNode): string {
  return path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(":"));
}

export function describeNode(node: PictureNode): string {
  return node.text ? `<${tagOf(node)}> "${node.text}"` : `<${tagOf(node)}>`;
}

/** Describes a control by its label, which may lie in its children or in an attribute. */
export function describeControl(node: PictureNode): string {
  return describeNode({ ...node, text: node.target?.name || node.text });
}

/** Whether one is the other, or lies in it. */
export function liesIn(inner: PictureNode, outer: PictureNode): boolean {
  return inner.path === outer.path || inner.path.startsWith(`${outer.path}/`);
}

export type Rect = Record<Side | "width" | "height", number>;

/** Reads a box as a picture stores it. */
export function rectOf(box: string): Rect {
  const [left = 0, top = 0, width = 0, height = 0] = box.split(",").map(Number);
  return { left, top, width, height, right: left + width, bottom: top + height };
}
