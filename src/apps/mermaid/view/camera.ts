import { select, type Selection } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import { frame, scaleToFit, type Box } from "./framing";
import { EASE_OUT, mayMove, MOVE_MS } from "./motion";

const ZOOM_STEP = 1.3;
const MAX_SCALE = 8;
const PAN_STEP = 60;
/** When the View fills the window, a small diagram may be shown larger than its natural size. */
const LARGEST_FIT = { inline: 1, filling: 1.5 };
/** A canvas that is taller than this may fill the screen, and so must never keep the chat from scrolling. */
const TALL_PX = 500;
/** A finger that has moved this far sideways is not just scrolling the chat. */
const SWIPE_PX = 12;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** What the camera is to show. */
export interface Subject {
  diagram: Box;
  /** The part to show if the whole cannot be read. */
  focus: Box;
  /** The smallest scale at which the diagram's labels can be read. */
  legibleScale: number;
}

/** Pans and zooms to show as much of the diagram as is legible, until the user takes over or asks to see all of it. */
export class Camera {
  readonly #viewport: Selection<HTMLElement, unknown, null, undefined>;
  readonly #element: HTMLElement;
  readonly #scene: HTMLElement;
  readonly #zoom = zoom<HTMLElement, unknown>();
  readonly #toggle: HTMLElement;
  #subject?: Subject;
  /** Whether the user has asked to see the whole diagram, however small that makes it. */
  #overview = false;
  #steered = false;
  #inline = true;
  #scale = 1;
  #placed = false;
  #movingAutomatically = false;

  constructor(viewport: HTMLElement, scene: HTMLElement, toggle: HTMLElement) {
    this.#toggle = toggle;
    this.#element = viewport;
    this.#scene = scene;
    this.#zoom
      .duration(0)
      .clickDistance(4)
      // Touch listeners are attached on every device, since a touch screen may be connected later.
      .touchable(true)
      .filter((event: Event) => this.#accepts(event))
      .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => this.#show(event));
    this.#viewport = select(viewport).call(this.#zoom);
    viewport.addEventListener("keydown", (event) => this.#press(event));
    // d3-zoom cancels the mouse press that would have moved the focus here.
    viewport.addEventListener("pointerdown", () => viewport.focus({ preventScroll: true }));
    this.#followSwipes();
    toggle.addEventListener("click", () => (this.#overview && !this.#steered ? this.reset() : this.fit()));
    new ResizeObserver(() => this.#follow()).observe(viewport);
  }

  track(subject: Subject | undefined): void {
    this.#subject = subject;
    if (!subject) this.#placed = false;
    this.#follow();
  }

  setInline(inline: boolean): void {
    if (inline === this.#inline) return;
    this.#inline = inline;
    this.reset();
  }

  /** Shows all of the diagram. */
  fit(): void {
    this.#takeOver({ overview: true });
  }

  /** Goes back to a size that can be read. */
  reset(): void {
    this.#takeOver({ overview: false });
  }

  zoomBy(steps: number): void {
    this.#steered = true;
    this.#zoom.scaleBy(this.#viewport, ZOOM_STEP ** steps);
  }

  #takeOver({ overview }: { overview: boolean }): void {
    this.#steered = false;
    this.#overview = overview;
    this.#element.toggleAttribute("data-overview", overview);
    this.#follow();
  }

  get #isTall(): boolean {
    return this.#element.clientHeight > TALL_PX;
  }

  /** A diagram in a chat must not trap someone who is only scrolling past. */
  get #letsPageScroll(): boolean {
    return this.#inline && (!this.#steered || this.#isTall);
  }

  #accepts(event: Event): boolean {
    if (!this.#subject) return false;
    if (event instanceof WheelEvent) {
      const zoomsIn = event.deltaY < 0 && event.cancelable && !this.#isTall;
      return event.ctrlKey || event.metaKey || zoomsIn || !this.#letsPageScroll;
    }
    if (event.type === "touchstart") return (event as TouchEvent).touches.length > 1 || !this.#letsPageScroll;
    return !(event as MouseEvent).button;
  }

  /** Lets a sideways swipe pan a diagram that is too wide, while a vertical one still scrolls the chat. */
  #followSwipes(): void {
    let last: { x: number; swiping: boolean } | undefined;
    this.#element.addEventListener("pointerdown", ({ pointerType, isPrimary, clientX }) => {
      const applies = pointerType === "touch" && isPrimary && this.#letsPageScroll;
      const isCropped = this.#steered || (!this.#toggle.hidden && !this.#overview);
      last = applies && isCropped ? { x: clientX, swiping: false } : undefined;
    });
    this.#element.addEventListener("pointermove", ({ pointerType, clientX }) => {
      if (!last || pointerType !== "touch" || (!last.swiping && Math.abs(clientX - last.x) < SWIPE_PX))
        return;
      this.#steered = true;
      // The diagram must follow the finger directly, without easing.
      this.#placed = false;
      this.#zoom.translateBy(this.#viewport, (clientX - last.x) / this.#scale, 0);
      last = { x: clientX, swiping: true };
    });
  }

  #follow(): void {
    const size = { width: this.#element.clientWidth, height: this.#element.clientHeight };
    if (!this.#subject || size.width === 0 || size.height === 0) return void (this.#toggle.hidden = true);
    const { diagram, focus, legibleScale } = this.#subject;
    const fitting = scaleToFit(diagram, size);
    this.#toggle.hidden = fitting >= legibleScale;
    const largest = Math.max(this.#inline ? LARGEST_FIT.inline : LARGEST_FIT.filling, legibleScale);
    this.#zoom.scaleExtent([Math.min(fitting, largest) / 2, MAX_SCALE]);
    if (this.#steered) return;
    const { x, y, scale } = frame(
      diagram,
      size,
      { least: this.#overview ? 0 : legibleScale, largest },
      focus,
    );
    // Mark this move as programmatic, because d3-zoom would attribute it to a gesture that has not quite ended.
    this.#movingAutomatically = true;
    this.#zoom.transform(this.#viewport, zoomIdentity.translate(x, y).scale(scale));
    this.#movingAutomatically = false;
  }

  #show({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>): void {
    const byHand = Boolean(sourceEvent) && !this.#movingAutomatically;
    this.#steered ||= byHand;
    this.#scale = k;
    const eases = this.#placed && !byHand && mayMove();
    this.#placed = true;
    this.#scene.style.transition = eases ? `transform ${MOVE_MS}ms ${EASE_OUT}` : "none";
    this.#scene.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    // Force the styles to be computed now. Otherwise a second move in this frame would ease from the wrong position.
    if (!eases && !byHand) this.#scene.getBoundingClientRect();
    this.#element.toggleAttribute("data-lets-page-scroll", this.#letsPageScroll);
    this.#toggle.textContent = this.#overview && !this.#steered ? "Enlarge" : "Show all";
  }

  #press(event: KeyboardEvent): void {
    if (!this.#subject || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) {
      this.#steered = true;
      const step = PAN_STEP / this.#scale;
      this.#zoom.translateBy(this.#viewport, arrow[0] * step, arrow[1] * step);
    } else if (event.key === "+" || event.key === "=") this.zoomBy(1);
    else if (event.key === "-") this.zoomBy(-1);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }
}
