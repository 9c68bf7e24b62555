// What lies behind a text.
import { contrastRatio, luminanceOf, over, parseColour, type Colour } from "./contrast";

/** The darkest and the lightest colour of a background, or its only one. */
export type Background = Colour[];

const COLOUR = /\b(rgba?|color|(ok)?l(ab|ch))\([^)]*\)/g;
/** An inset shadow smaller than this, in pixels, counts as a border and not as a fill. */
const LEAST_FILLING_SHADOW = 8;

/** The background inside an element, given the one behind it. Undefined if an image makes it unknowable. */
export function backgroundOf(
  style: CSSStyleDeclaration,
  behind: Background | undefined,
  opacity: number,
): Background | undefined {
  const { backgroundColor, backgroundImage, backgroundSize } = style;
  const paint = (css: string, background: Background): Background =>
    background.map((below) => over(parseColour(css), below, opacity));
  const own = parseColour(backgroundColor);
  const plain = own[3] * opacity === 1 ? [own] : behind && paint(backgroundColor, behind);
  if (backgroundImage === "none") return plain;
  if (!plain || backgroundImage.includes("url(")) return undefined;

  const stops = (backgroundImage.match(COLOUR) ?? []).flatMap((stop) => paint(stop, plain));
  const fills = stops.length > 0 && ["auto", "cover"].includes(backgroundSize);
  const sorted = [...stops, ...(fills ? [] : plain)].sort(
    (one, other) => luminanceOf(one) - luminanceOf(other),
  );
  return [...sorted.slice(0, 1), ...sorted.slice(-1)];
}

/**
 * Returns the best contrast with any of the colours, since we do not know where on a gradient the text lies.
 */
export function contrastOn(background: Background, colour: Colour, opacity: number): number {
  return Math.max(...background.map((behind) => contrastRatio(over(colour, behind, opacity), behind)));
}

/** Whether a pseudo-element or an inset shadow may lie behind this text. `backgroundOf` ignores both. */
export function liesOnUnseenPaint(element: Element, text: DOMRect): boolean {
  if (paintsUnseen(element, text)) return true;
  const opaque = parseColour(getComputedStyle(element).backgroundColor)[3] === 1;
  return !opaque && !!element.parentElement && liesOnUnseenPaint(element.parentElement, text);
}

function paintsUnseen(element: Element, text: DOMRect): boolean {
  const isFilling = (shadow: string): boolean =>
    shadow.includes("inset") &&
    shadow.split(" ").some((length) => Math.abs(parseFloat(length)) >= LEAST_FILLING_SHADOW);
  if (getComputedStyle(element).boxShadow.replace(COLOUR, "").split(",").some(isFilling)) return true;
  return ["::before", "::after"].some((pseudo) => {
    const { content, position, width, height, backgroundColor, backgroundImage } = getComputedStyle(
      element,
      pseudo,
    );
    const filled = parseColour(backgroundColor)[3] > 0 || backgroundImage !== "none";
    const large = parseFloat(width) >= text.width / 2 && parseFloat(height) >= text.height / 2;
    return content !== "none" && ["absolute", "fixed"].includes(position) && filled && large;
  });
}
