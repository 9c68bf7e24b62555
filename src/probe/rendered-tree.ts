import { intercept } from "./intercept";

const shadowRoots = new WeakMap<Element, ShadowRoot>();
const attached = new Set<WeakRef<ShadowRoot>>();

/** Makes readable what a View may draw out of reach: closed shadow roots and WebGL buffers. */
export function exposeHiddenDrawing(onShadowRoot: (root: ShadowRoot) => void): void {
  intercept(Element.prototype, "attachShadow", (callOriginal, _args, element) => {
    const root = callOriginal() as ShadowRoot;
    shadowRoots.set(element as Element, root);
    attached.add(new WeakRef(root));
    onShadowRoot(root);
    return root;
  });
  intercept(HTMLCanvasElement.prototype, "getContext", (callOriginal, args) => {
    if (String(args[0]).includes("webgl")) args[1] = { ...(args[1] as object), preserveDrawingBuffer: true };
    return callOriginal();
  });
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  return shadowRoots.get(element) ?? element.shadowRoot;
}

/** The document and its shadow roots. A query on one root finds only its own elements and animations. */
export function allRoots(): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const reference of attached) {
    const root = reference.deref();
    if (!root) attached.delete(reference);
    else if (root.isConnected) roots.push(root);
  }
  return roots;
}

/**
 * This runs at each step and outside `withBuiltIns`, so it uses few built-ins that the View could replace.
 */
export function allAnimations(): Animation[] {
  const animations: Animation[] = [];
  for (const root of allRoots()) animations.push(...root.getAnimations());
  return animations;
}

/** The child nodes as rendered: through shadow roots and slots. */
export function renderedChildren(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) return element.assignedNodes({ flatten: true });
  return [...(shadowRootOf(element) ?? element).childNodes];
}

/** The elements that match and that a user could operate. */
export function usableElements(selector: string, root: Element = document.documentElement): Element[] {
  const usable =
    root.matches(selector) &&
    !root.matches(":disabled") &&
    root.checkVisibility({ visibilityProperty: true });
  const inner = renderedChildren(root).flatMap((child) =>
    child instanceof Element ? usableElements(selector, child) : [],
  );
  return usable ? [root, ...inner] : inner;
}
