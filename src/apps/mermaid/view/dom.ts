export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function onClick(id: string, act: () => unknown): void {
  byId(id).addEventListener("click", () => void act());
}

/** Writes only on a change, or a screen reader would announce a live region again for every partial. */
export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Parses as XML, which is what Mermaid writes, into an inert document in which nothing loads. */
export function parseSvg(text: string): SVGSVGElement {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
  const svg = parsed.documentElement as Element as SVGSVGElement;
  // The View declares no origins, so the policy would block any remote image.
  for (const image of svg.querySelectorAll('image:not([href^="data:"])')) image.remove();
  return svg;
}
