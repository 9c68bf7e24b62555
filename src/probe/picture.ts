import type { Picture, PictureNode } from "../trace/picture";
import { intercept } from "./intercept";
import { activityOf, inheritedLooks, inkOf, looksOf, textOf } from "./looks";

const MAX_NODES = 20_000;
/** In a lower frame everything is clipped. That is a fault of size, and must not read as "draws nothing". */
const COLLAPSED_FRAME_HEIGHT = 20;
const EDGE_TOLERANCE = 24;
const NEVER_DRAWN =
  "head, script, style, template, defs, symbol, marker, clipPath, mask, title, desc, option";

const shadowRoots = new WeakMap<Element, ShadowRoot>();

/** Makes readable what a View may draw out of reach: closed shadow roots and WebGL buffers. */
export function exposeHiddenDrawing(): void {
  intercept(Element.prototype, "attachShadow", (callOriginal, _args, element) => {
    const root = callOriginal() as ShadowRoot;
    shadowRoots.set(element as Element, root);
    return root;
  });
  intercept(HTMLCanvasElement.prototype, "getContext", (callOriginal, args) => {
    if (String(args[0]).includes("webgl")) args[1] = { ...(args[1] as object), preserveDrawingBuffer: true };
    return callOriginal();
  });
}

/** The child nodes as rendered: through shadow roots and slots. */
export function renderedChildren(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) return element.assignedNodes({ flatten: true });
  return [...(shadowRoots.get(element) ?? element.shadowRoot ?? element).childNodes];
}

/** What an element's ancestors do to it. */
interface Surroundings {
  looks: string[];
  /** Below this line an ancestor hides it. */
  clipBottom: number;
  /** Whether the frame's height is what hides it. */
  squeezed: boolean;
}

export function takePicture(): Picture {
  const picture: Picture = {
    nodes: [],
    fonts: [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.family),
    frameHeight: innerHeight,
    inkBottom: 0,
    squeezedHeight: 0,
  };
  const collapsed = innerHeight < COLLAPSED_FRAME_HEIGHT;
  const animated = rewindEndlessAnimations();

  /** Says whether the element made it into the picture. */
  function visit(element: Element, path: string, outer: Surroundings): boolean {
    if (picture.nodes.length >= MAX_NODES || element.matches(NEVER_DRAWN)) return false;
    if (element.hasAttribute("data-viewlab-ignore")) {
      picture.nodes.push({ path, text: "", looks: "ignored", ink: "content" });
      return true;
    }
    const style = getComputedStyle(element);
    const box = element.getBoundingClientRect();
    const isPage = element === document.documentElement || element === document.body;
    const clips = !isPage && style.overflowY !== "visible" && !["inline", "contents"].includes(style.display);
    const rendered = style.display === "contents" || element.checkVisibility();
    const transparent = style.opacity === "0" && !animated.has(element);
    const folded = clips && (box.width <= 1 || (box.height <= 1 && !collapsed));
    if (!rendered || transparent || folded) return false;

    const children = renderedChildren(element);
    const shown = style.visibility === "visible";
    const text = shown ? textOf(element, children) : "";
    const hasArea = element instanceof SVGGeometryElement || (box.width > 0 && (box.height > 0 || collapsed));
    const ink = text ? "content" : shown && hasArea && !isPage ? inkOf(element, style) : undefined;
    const looks = [...outer.looks, ...inheritedLooks(element, style)];
    const activity = shown && hasArea ? activityOf(element, animated.has(element)) : undefined;
    const node: PictureNode = {
      path,
      text,
      looks: ink ? [...looks, ...looksOf(element, style)].join("; ") : "",
      ink,
      activity,
    };
    const position = picture.nodes.push(node);

    // Fixed elements stay with the frame, whatever its height.
    const ceiling = style.position === "fixed" ? 0 : outer.clipBottom;
    const inner: Surroundings = clips
      ? {
          looks,
          clipBottom: Math.min(ceiling, box.bottom + scrollY),
          squeezed: box.bottom > innerHeight - EDGE_TOLERANCE && box.height > innerHeight / 4 - 1,
        }
      : { ...outer, looks, clipBottom: ceiling };
    let count = 0;
    for (const child of children) {
      if (child instanceof Element && visit(child, `${path}/${child.localName}:${count}`, inner)) count++;
    }

    if (ink === "content" || (ink && count === 0)) {
      const bottom = (text ? textBottom(children) : 0) || box.bottom;
      const visibleBottom = Math.min(bottom + scrollY, inner.clipBottom);
      picture.inkBottom = Math.max(picture.inkBottom, Math.round(visibleBottom));
      if (inner.squeezed)
        picture.squeezedHeight = Math.max(picture.squeezedHeight, Math.round(bottom - visibleBottom));
    }
    const empty = !ink && !activity && count === 0;
    if (empty) picture.nodes.length = position - 1;
    return !empty;
  }

  visit(document.documentElement, "", { looks: [], clipBottom: Infinity, squeezed: false });
  return picture;
}

function textBottom(nodes: Node[]): number {
  const last = nodes.findLast((node) => node instanceof Text && node.data.trim());
  if (!last) return 0;
  const range = new Range();
  range.selectNode(last);
  return range.getBoundingClientRect().bottom;
}

/** Brings them to one phase, so that pictures compare, and returns their elements. */
function rewindEndlessAnimations(): Set<Element | null> {
  const endless = document
    .getAnimations()
    .filter(
      ({ effect, playState }) => playState === "running" && effect?.getComputedTiming().endTime === Infinity,
    );
  for (const animation of endless) animation.currentTime = 0;
  return new Set(endless.map(({ effect }) => (effect as KeyframeEffect).target));
}
