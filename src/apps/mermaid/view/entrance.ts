import { EASE_OUT, MOVE_MS } from "./motion";

const EDGE = ".edge, .transition, .message";
const STROKE = ":is(path, line):not(.marker)";
const THING = `${EDGE}, .node, .edgeLabel, .cluster, .participant`;
/** New elements wait this long for their neighbours to move away, so that they do not appear on top of one. */
const MAKE_ROOM_MS = 110;
const STAGGER_MS = 45;
const LONGEST_STAGGER_MS = 360;

/** Animates the elements that a drawing has gained: edges are drawn along their length, and the rest fade in. */
export function enter(added: Element[]): void {
  const things = added.flatMap(thingsIn);
  const edges = things.filter((thing) => thing.matches(EDGE));
  const others = things.filter((thing) => !thing.matches(EDGE));
  inTurn(edges, drawItself);
  inTurn(others, (thing, delay) => fadeIn(thing, thing.matches(".edgeLabel") ? delay + MOVE_MS / 3 : delay));
}

/** Splits a new layer into its members, so that they still appear one by one. */
function thingsIn(element: Element): Element[] {
  const isLayer = !element.matches(THING) && element.querySelector(THING);
  return isLayer ? [...element.children].flatMap(thingsIn) : [element];
}

function inTurn(elements: Element[], start: (element: Element, delay: number) => void): void {
  const gap = Math.min(STAGGER_MS, LONGEST_STAGGER_MS / elements.length);
  elements.forEach((element, index) => start(element, MAKE_ROOM_MS + index * gap));
}

function timing(delay: number): KeyframeAnimationOptions {
  return { duration: MOVE_MS, delay, easing: EASE_OUT, fill: "backwards" };
}

function fadeIn(element: Element, delay: number): void {
  element.animate([{ opacity: 0, offset: 0 }], timing(delay));
}

function drawItself(edge: Element, delay: number): void {
  const stroke = edge.matches(STROKE) ? edge : edge.querySelector(`:scope > ${STROKE}`);
  if (!(stroke instanceof SVGGeometryElement)) return fadeIn(edge, delay);

  const length = stroke.getTotalLength();
  const dashes =
    getComputedStyle(stroke)
      .strokeDasharray.match(/[\d.]+/g)
      ?.map(Number) ?? [];
  stroke.animate(
    { strokeDasharray: [0, length].map((drawn) => dashesUpTo(drawn, length, dashes)) },
    timing(delay),
  );
  // A round cap would show as a dot while the stroke waits.
  stroke.animate({ visibility: ["hidden", "hidden"] }, delay);
  for (const part of edge.children) {
    // An arrowhead waits for its line.
    if (part !== stroke) fadeIn(part, part.matches("text") ? delay : delay + MOVE_MS / 2);
  }
}

/** A dash pattern that shows only the start of a stroke, and keeps its own dashes. */
function dashesUpTo(drawn: number, length: number, [dash = 0, gap = dash]: number[]): string {
  // The final gap is long, because the edge may be rerouted and grow while it is being drawn.
  const rest = length * 4;
  if (dash === 0 || gap === 0) return `${drawn} ${rest}`;
  const share = drawn / (length || 1);
  const count = Math.ceil(length / (dash + gap));
  return `${`${dash * share} ${gap * share} `.repeat(count)}0 ${rest}`;
}
