import { select, type Selection } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import { frame, type Box } from "./framing";
import { EASE_OUT, mayMove, MOVE_MS } from "./motion";

const ZOOM_STEP = 1.3;
const MAX_SCALE = 8;
const PAN_STEP = 60;
/** With a whole window to fill, a small diagram may be shown larger than life. */
const LARGEST_FIT = { inline: 1, filling: 1.5 };
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Follows the diagram until the user steers, and again once they ask for a fit. */
export class Camera {
  readonly #viewport: Selection<HTMLElement, unknown, null, undefined>;
  readonly #element: HTMLElement;
  readonly #scene: HTMLElement;
  readonly #zoom = zoom<HTMLElement, unknown>();
  #diagram?: Box;
  #focus?: Box;
  #steered = false;
  #inline = true;
  #scale = 1;
  #placed = false;
  #directing = false;

  constructor(viewport: HTMLElement, scene: HTMLElement) {
    this.#element = viewport;
    this.#scene = scene;
    this.#zoom
      .duration(0)
      .clickDistance(4)
      // Attached whatever the device says, since a touch screen may come later.
      .touchable(true)
      .filter((event: Event) => this.#accepts(event))
      .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => this.#show(event));
    this.#viewport = select(viewport).call(this.#zoom);
    viewport.addEventListener("keydown", (event) => this.#press(event));
    // The library cancels the press that would have moved the focus here.
    viewport.addEventListener("pointerdown", () => viewport.focus({ preventScroll: true }));
    new ResizeObserver(() => this.#follow()).observe(viewport);
  }

  /** The focus is the part that is being written, while there is one. */
  track(diagram: Box | undefined, focus?: Box): void {
    this.#diagram = diagram;
    if (!diagram) this.#placed = false;
    this.#focus = focus;
    this.#follow();
  }

  setInline(inline: boolean): void {
    if (inline === this.#inline) return;
    this.#inline = inline;
    this.fit();
  }

  fit(): void {
    this.#steered = false;
    this.#follow();
  }

  zoomBy(steps: number): void {
    this.#steered = true;
    this.#zoom.scaleBy(this.#viewport, ZOOM_STEP ** steps);
  }

  /** A diagram in a chat must not trap someone who is only scrolling past. */
  get #letsPageScroll(): boolean {
    return this.#inline && !this.#steered;
  }

  #accepts(event: Event): boolean {
    if (!this.#diagram) return false;
    if (event instanceof WheelEvent) {
      const zoomsIn = event.deltaY < 0 && event.cancelable;
      return event.ctrlKey || event.metaKey || zoomsIn || !this.#letsPageScroll;
    }
    if (event.type === "touchstart") return (event as TouchEvent).touches.length > 1 || !this.#letsPageScroll;
    return !(event as MouseEvent).button;
  }

  #follow(): void {
    const size = { width: this.#element.clientWidth, height: this.#element.clientHeight };
    if (!this.#diagram || size.width === 0 || size.height === 0) return;
    const largest = this.#inline ? LARGEST_FIT.inline : LARGEST_FIT.filling;
    this.#zoom.scaleExtent([frame(this.#diagram, size, largest).scale / 2, MAX_SCALE]);
    if (this.#steered) return;
    const { x, y, scale } = frame(this.#diagram, size, largest, this.#focus);
    // The library would credit this move to a gesture that has not quite ended.
    this.#directing = true;
    this.#zoom.transform(this.#viewport, zoomIdentity.translate(x, y).scale(scale));
    this.#directing = false;
  }

  #show({ transform: { x, y, k }, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>): void {
    const byHand = Boolean(sourceEvent) && !this.#directing;
    this.#steered ||= byHand;
    this.#scale = k;
    const eases = this.#placed && !byHand && mayMove();
    this.#placed = true;
    this.#scene.style.transition = eases ? `transform ${MOVE_MS}ms ${EASE_OUT}` : "none";
    this.#scene.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    // Styles are computed now, or a second move in this frame would ease in from nowhere.
    if (!eases && !byHand) this.#scene.getBoundingClientRect();
    this.#element.toggleAttribute("data-lets-page-scroll", this.#letsPageScroll);
  }

  #press(event: KeyboardEvent): void {
    if (!this.#diagram || event.ctrlKey || event.metaKey || event.altKey) return;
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
