import DOMPurify from "dompurify";
import { Idiomorph } from "idiomorph";
import { FAMILY_NAMES, type Theme } from "../description/colors";
import { stylesheet } from "../svg/stylesheet";

/** The most that a diagram is enlarged to fill a wide frame. */
const MAX_FIT_SCALE = 1.25;
const ZOOM = { factor: 1.5, leastStep: -2, mostStep: 4 };

/** Shows an SVG at the frame's width, and patches it in place so that boxes fade in and glide. */
export class Canvas {
  #palette = document.head.appendChild(document.createElement("style"));
  #scroller: HTMLElement;
  #markup?: string;
  #zoomStep = 0;

  constructor(scroller: HTMLElement) {
    this.#scroller = scroller;
    // Touch and wheel scroll natively. A mouse has no other way to scroll sideways, so dragging does it.
    scroller.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY, target }) => {
      const dragging = pointerType === "mouse" && buttons === 1 && target !== scroller;
      if (dragging && this.#zoomStep > 0) scroller.scrollBy(-movementX, -movementY);
    });
  }

  get isEmpty(): boolean {
    return !this.#svg;
  }

  get width(): number {
    return this.#scroller.offsetWidth;
  }

  get #svg(): SVGSVGElement | null {
    return this.#scroller.querySelector("svg");
  }

  setTheme(theme: Theme): void {
    this.#palette.textContent = FAMILY_NAMES.map((family) => stylesheet(family, theme)).join("");
  }

  show(markup: string | undefined): void {
    if (markup !== this.#markup) {
      this.#markup = markup;
      const next = sanitize(markup ?? "");
      if (next && this.#svg) void Idiomorph.morph(this.#svg, next);
      else this.#scroller.replaceChildren(...(next ? [next] : []));
    }
    this.#fit();
  }

  canZoom(steps: number): boolean {
    const step = this.#zoomStep + steps;
    return step >= ZOOM.leastStep && step <= ZOOM.mostStep;
  }

  /** Keeps the middle of what is visible in the middle. */
  zoom(steps: number): void {
    if (!this.canZoom(steps)) return;
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.#scroller;
    this.#zoomStep += steps;
    this.#fit();
    this.#scroller.scrollTo(
      ((scrollLeft + clientWidth / 2) / scrollWidth) * this.#scroller.scrollWidth - clientWidth / 2,
      ((scrollTop + clientHeight / 2) / scrollHeight) * this.#scroller.scrollHeight - clientHeight / 2,
    );
  }

  scrollTo(edge: "start" | "end"): void {
    this.#scroller.scrollTop = edge === "start" ? 0 : this.#scroller.scrollHeight;
  }

  #fit(): void {
    const svg = this.#svg;
    const { width, height } = svg?.viewBox.baseVal ?? {};
    if (!svg || !width || !height) return;
    const fitted = Math.min(this.width / width, MAX_FIT_SCALE);
    const scale = fitted * ZOOM.factor ** this.#zoomStep;
    svg.style.width = `${width * scale}px`;
    svg.style.height = `${Math.ceil(height * scale)}px`;
    // Zooming scrolls the diagram, and leaves the frame as tall as it was.
    this.#scroller.style.height = `${Math.ceil(height * fitted)}px`;
    this.#scroller.classList.toggle("zoomed", this.#zoomStep > 0);
  }
}

/**
 * A tool result is untrusted markup, whichever server it claims to come from. Its styles are removed too, because the
 * View has its own for each theme, and most hosts would block an embedded font.
 */
function sanitize(markup: string): SVGSVGElement | null {
  const fragment = DOMPurify.sanitize(markup, {
    ALLOWED_TAGS: [
      "svg",
      "defs",
      "g",
      "use",
      "rect",
      "path",
      "circle",
      "ellipse",
      "line",
      "polyline",
      "polygon",
      "text",
      "tspan",
    ],
    FORBID_ATTR: ["style"],
    ADD_ATTR: ["textLength", "lengthAdjust"],
    RETURN_DOM_FRAGMENT: true,
  });
  return fragment?.querySelector("svg") ?? null;
}
