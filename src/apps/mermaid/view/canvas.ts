import type { Drawing } from "../engine";
import { Camera } from "./camera";
import { byId, parseSvg } from "./dom";
import { enter } from "./entrance";
import { LEGIBLE_SCALE, MARGIN, type Box } from "./framing";
import { Glider } from "./glider";
import { mayMove } from "./motion";
import { patch } from "./patch";

/** Past this many elements a frame takes too long to be worth animating. */
const MAX_ANIMATED_ELEMENTS = 2500;
const FOLLOWED_LINK = /^(https?|mailto):/i;

export interface Showing {
  /** Whether more of the diagram is on its way. */
  growing: boolean;
  hostIsDark: boolean;
  links: boolean;
}

/** Shows one drawing after another as a single picture that grows and moves. */
export class Canvas {
  readonly #element = byId("canvas");
  readonly #scene = byId("scene");
  readonly #workspace = byId("workspace");
  readonly #glider = new Glider();
  readonly camera = new Camera(this.#element, this.#scene);
  #type?: string;
  #focus?: Box;

  constructor(openLink: (url: string) => void) {
    this.#scene.addEventListener("click", (event) => {
      const url = (event.target as Element).closest("a")?.getAttribute("href");
      if (!url) return;
      // The sandbox would block the browser's own way.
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

  show(drawing: Drawing, { growing, hostIsDark, links }: Showing): void {
    const wanted = parseSvg(drawing.svg);
    const { x, y, width, height } = wanted.viewBox.baseVal;
    const box = { x, y, width: width || 1, height: height || 1 };
    placeInScene(wanted, box);
    prepareLinks(wanted, links);
    if (drawing.type !== this.#type) this.clear();
    this.#type = drawing.type;
    // A theme made for the other ground brings its own.
    this.#element.dataset.paper = drawing.dark === hostIsDark ? "host" : drawing.dark ? "dark" : "light";

    const moves = mayMove() && wanted.querySelectorAll("*").length <= MAX_ANIMATED_ELEMENTS;
    const added = this.#patchTo(wanted, moves);
    this.#focus = growing ? (this.#boxOf(added) ?? this.#focus ?? box) : undefined;
    this.#askForRoom(box, growing);
    this.camera.track(box, this.#focus);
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
        // The root's size must keep step with its viewBox.
        moves && attribute.ownerElement !== live
          ? this.#glider.glide(attribute, value)
          : this.#glider.jump(attribute, value),
      added: (element) => added.push(element),
    });
    return added;
  }

  /** Where the newest node is, or else the newest element, in the diagram's own units. */
  #boxOf(added: Element[]): Box | undefined {
    const newest = added.findLast((element) => element.matches(".node")) ?? added.at(-1);
    const toDiagram = this.#scene.querySelector("svg")?.getScreenCTM()?.inverse();
    if (!newest || !toDiagram) return undefined;
    const { x, y, width, height } = newest.getBoundingClientRect();
    const centre = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toDiagram);
    return { x: centre.x, y: centre.y, width: 0, height: 0 };
  }

  /** While the diagram grows the frame never shrinks, which would shake the chat. */
  #askForRoom({ width, height }: Box, growing: boolean): void {
    const { style, offsetHeight } = this.#workspace;
    const reserved = growing ? Math.max(offsetHeight, height * LEGIBLE_SCALE + 2 * MARGIN) : 0;
    style.setProperty("--reserved-height", `${Math.round(reserved)}px`);
    style.setProperty("--diagram-height", `${height}px`);
    style.setProperty("--diagram-ratio", String(height / width));
  }
}

/** At its natural size and origin, so that the diagram's units are the scene's. */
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
  // An image's insides are hidden from screen readers, and here they are the content.
  svg.setAttribute("role", "graphics-document");
}
