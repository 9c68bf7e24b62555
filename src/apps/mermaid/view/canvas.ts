import type { Drawing } from "../engine";
import { Camera } from "./camera";
import { byId, parseSvg } from "./dom";
import { enter } from "./entrance";
import { LEGIBLE_PX, MARGIN, type Box } from "./framing";
import { AttributeAnimator } from "./attribute-animator";
import { mayMove } from "./motion";
import { patch } from "./patch";

/** Past this many elements a frame takes too long to be worth animating. */
const MAX_ANIMATED_ELEMENTS = 2500;
/** Text that the source makes smaller than this is fine print, which does not decide the scale. */
const FINE_PRINT_PX = 9;
const FOLLOWED_LINK = /^(https?|mailto):/i;

export interface ShowOptions {
  /** Whether more of the diagram is on its way. */
  growing: boolean;
  hostIsDark: boolean;
  links: boolean;
}

/** Shows successive drawings as one diagram that grows and moves. */
export class Canvas {
  readonly #element = byId("canvas");
  readonly #scene = byId("scene");
  readonly #workspace = byId("workspace");
  readonly #animator = new AttributeAnimator();
  readonly camera = new Camera(this.#element, this.#scene, byId("overview"));
  #type?: string;
  #focus?: Box;

  constructor(openLink: (url: string) => void) {
    this.#scene.addEventListener("click", (event) => {
      const url = (event.target as Element).closest("a")?.getAttribute("href");
      if (!url) return;
      // The sandbox would block the link's default navigation, so the host is asked to open it.
      event.preventDefault();
      openLink(url);
    });
  }

  get blank(): boolean {
    return this.#type === undefined;
  }

  /** Whether a newer drawing is being made. */
  get busy(): boolean {
    return this.#scene.ariaBusy === "true";
  }

  set busy(busy: boolean) {
    this.#scene.ariaBusy = busy ? "true" : null;
  }

  show(drawing: Drawing, { growing, hostIsDark, links }: ShowOptions): void {
    const wanted = parseSvg(drawing.svg);
    const { x, y, width, height } = wanted.viewBox.baseVal;
    const box = { x, y, width: width || 1, height: height || 1 };
    const start = drawing.type === "mindmap" ? box : startOf(wanted, box);
    placeInScene(wanted, box);
    prepareLinks(wanted, links);
    if (drawing.type !== this.#type) this.clear();
    this.#type = drawing.type;
    // If the drawing's theme does not match the host's light or dark, the drawing gets its own background.
    this.#element.dataset.paper = drawing.dark === hostIsDark ? "host" : drawing.dark ? "dark" : "light";

    const moves = mayMove() && wanted.querySelectorAll("*").length <= MAX_ANIMATED_ELEMENTS;
    const added = this.#patchTo(wanted, moves);
    const newest = added.findLast((element) => element.matches(".node")) ?? added.at(-1);
    this.#focus = growing ? (this.#centreOf(newest) ?? this.#focus ?? box) : undefined;
    const legibleScale = LEGIBLE_PX / smallestFontIn(this.#scene);
    this.#askForRoom(box, legibleScale, growing);
    this.camera.track({ diagram: box, focus: this.#focus ?? start, legibleScale });
    if (moves) enter(added);
  }

  clear(): void {
    this.#scene.replaceChildren();
    this.#type = this.#focus = undefined;
    this.#element.dataset.paper = "host";
    this.#workspace.removeAttribute("style");
    this.camera.track(undefined);
  }

  #patchTo(wanted: SVGSVGElement, moves: boolean): Element[] {
    const live = this.#scene.firstElementChild;
    if (!live) return [...this.#scene.appendChild(wanted).children];
    const added: Element[] = [];
    patch(live, wanted, {
      change: (attribute, value) =>
        // The root's attributes are never animated, because its size must always match its viewBox.
        moves && attribute.ownerElement !== live
          ? this.#animator.animate(attribute, value)
          : this.#animator.jump(attribute, value),
      added: (element) => added.push(element),
    });
    return added;
  }

  /** Returns an element's centre, in the diagram's own coordinates. */
  #centreOf(element: Element | undefined): Box | undefined {
    const toDiagram = this.#scene.querySelector("svg")?.getScreenCTM()?.inverse();
    if (!element || !toDiagram) return undefined;
    const { x, y, width, height } = element.getBoundingClientRect();
    const centre = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toDiagram);
    return { x: centre.x, y: centre.y, width: 0, height: 0 };
  }

  /** While the diagram grows the frame never shrinks, which would shake the chat. */
  #askForRoom({ width, height }: Box, legibleScale: number, growing: boolean): void {
    const { style, offsetHeight } = this.#workspace;
    const legible = Math.ceil(height * legibleScale) + 2 * MARGIN + 1;
    style.setProperty("--reserved-height", `${growing ? Math.max(offsetHeight, legible) : 0}px`);
    // Until the diagram is finished, the frame stays short enough for the newest node to be on screen.
    style.setProperty("--legible-height", `${growing ? 0 : legible}px`);
    style.setProperty("--diagram-height", `${height}px`);
    style.setProperty("--diagram-ratio", String(height / width));
  }
}

/** The smallest font size among labels that contain letters. A number on a step or an edge may be a little smaller. */
function smallestFontIn(scene: Element): number {
  const sizes = [...scene.querySelectorAll("text, tspan, foreignObject *")]
    .filter((element) =>
      [...element.childNodes].some((node) => node instanceof Text && /\p{L}/u.test(node.data)),
    )
    .map((element) => parseFloat(getComputedStyle(element).fontSize))
    .filter((size) => size >= FINE_PRINT_PX);
  return sizes.reduce((least, size) => Math.min(least, size), sizes[0] ?? LEGIBLE_PX);
}

/**
 * Where reading begins: at the node that the source names first, or else at the top left. It is read from the new
 * drawing, since the one on screen may still be gliding there.
 */
function startOf(svg: SVGSVGElement, { x, y }: Box): Box {
  let point = new DOMPoint();
  const node = svg.querySelector<SVGGraphicsElement>(".node[transform]");
  for (let part = node; part; part = part.parentElement?.closest<SVGGraphicsElement>("[transform]") ?? null)
    for (const { matrix } of [...part.transform.baseVal].reverse()) point = point.matrixTransform(matrix);
  return { ...(node ? { x: point.x, y: point.y } : { x, y }), width: 0, height: 0 };
}

/** Places the SVG at its natural size and origin, so that the diagram's coordinates are also the scene's. */
function placeInScene(svg: SVGSVGElement, { x, y, width, height }: Box): void {
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  Object.assign(svg.style, { maxWidth: "none", left: `${x}px`, top: `${y}px` });
}

function prepareLinks(svg: SVGSVGElement, canOpen: boolean): void {
  for (const link of svg.querySelectorAll("a")) {
    link.removeAttribute("target");
    if (!canOpen || !FOLLOWED_LINK.test(link.getAttribute("href") ?? ""))
      link.replaceWith(...link.childNodes);
  }
  // Screen readers skip the contents of an element with the image role, but here they are what the user needs.
  svg.setAttribute("role", "graphics-document");
}
