interface PatchHooks {
  change(attribute: Attr, value: string): void;
  /** Called for the root of each new subtree, once it is in place. */
  added(element: Element): void;
}

/**
 * Makes `live` like `wanted`, keeping each element that stands for the same thing in both. General DOM
 * morphers match by `id`, whereas Mermaid names its nodes and edges with `data-id`.
 */
export function patch(live: Element, wanted: Element, hooks: PatchHooks): void {
  for (const name of live.getAttributeNames()) if (!wanted.hasAttribute(name)) live.removeAttribute(name);
  for (const attribute of wanted.attributes) {
    const current = live.getAttributeNode(attribute.name);
    if (current) hooks.change(current, attribute.value);
    else live.setAttributeNodeNS(attribute.cloneNode() as Attr);
  }

  const [old, fresh] = [childrenByKey(live), childrenByKey(wanted)];
  for (const [key, child] of old) if (!fresh.has(key)) child.remove();
  let next = live.firstChild;
  for (const [key, child] of fresh) {
    const kept = old.get(key);
    if (kept && kept === next) next = kept.nextSibling;
    else live.insertBefore(kept ?? child, next);

    if (kept instanceof Element) patch(kept, child as Element, hooks);
    else if (kept && kept.nodeValue !== child.nodeValue) kept.nodeValue = child.nodeValue;
    else if (!kept && child instanceof Element) hooks.added(child);
  }
}

/** Children that look alike are told apart by their order. */
function childrenByKey(parent: Element): Map<string, ChildNode> {
  const counts = new Map<string, number>();
  const children = new Map<string, ChildNode>();
  for (const child of parent.childNodes) {
    const role = child instanceof Element ? [child.classList[0], child.getAttribute("data-id")] : [];
    const kind = [child.nodeName, ...role].join(" ");
    const count = counts.get(kind) ?? 0;
    counts.set(kind, count + 1);
    children.set(`${count} ${kind}`, child);
  }
  return children;
}
