// A snapshot may come from an untrusted file. It is drawn in a frame that runs no scripts and whose policy loads
// nothing.
import { SCROLLED, SNAPSHOT_POLICY, SNAPSHOT_STYLE, type Snapshot } from "../../trace/snapshot";

export const EMPTY_SNAPSHOT = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${SNAPSHOT_POLICY}">`;

/** These elements can reach the network or navigate in ways that a content security policy does not cover. */
const OUTGOING = "link, meta, base, script, iframe, frame, object, embed, set, animate";

/** The sanitized nodes are moved into the frame and never serialized again, so reparsing cannot undo the sanitizing. */
export function drawSnapshot(frame: Document, { html, styles }: Snapshot): void {
  const { documentElement: root, head } = new DOMParser().parseFromString(
    `<!doctype html>${html}`,
    "text/html",
  );
  clean(root);
  for (const textContent of [...styles, SNAPSHOT_STYLE])
    head.append(Object.assign(frame.createElement("style"), { textContent }));
  frame.documentElement.replaceWith(root);
  restoreScrolling(frame);
}

function restoreScrolling(root: ParentNode): void {
  for (const element of root.querySelectorAll("*")) {
    const [left, top] = element.getAttribute(SCROLLED)?.split(" ").map(Number) ?? [];
    if (left || top) element.scrollTo({ left, top, behavior: "instant" });
    if (element.shadowRoot) restoreScrolling(element.shadowRoot);
  }
}

function clean(root: ParentNode): void {
  for (const element of root.querySelectorAll(OUTGOING)) element.remove();
  for (const link of root.querySelectorAll("a, area"))
    for (const name of ["href", "xlink:href", "ping"]) link.removeAttribute(name);
  for (const template of root.querySelectorAll("template")) {
    const host = template.parentElement;
    template.remove();
    if (!(template instanceof HTMLTemplateElement) || !template.hasAttribute("shadowrootmode")) continue;
    clean(template.content);
    try {
      host?.attachShadow({ mode: "open" }).append(template.content);
    } catch {
      // Not every element can have a shadow root.
    }
  }
}
