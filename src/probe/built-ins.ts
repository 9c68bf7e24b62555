// The probe shares its built-ins with the View, since a frame without an origin cannot get clean copies.
// Global names are bound when the probe is built. This module guards against a View that replaces their
// members.
const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, setPrototypeOf } = Reflect;

/** Methods that JavaScript calls implicitly, so that their names may not appear in the probe's code. */
const IMPLICIT = ["toJSON", "toString", "valueOf", "next", "exec"];

interface Member {
  owner: object;
  key: PropertyKey;
  /** Absent for a member that the owner inherits, or should not have at all. */
  descriptor: PropertyDescriptor | undefined;
  next: Member | undefined;
}

let originals: Member | undefined;
let depth = 0;
let onLocked: (name: string) => void;

/**
 * Saves the original of each built-in member whose name appears in `code`. `locked` is called later if the
 * View has replaced one in a way that cannot be undone.
 */
export function rememberBuiltIns(code: string, locked: (name: string) => void): void {
  onLocked = locked;
  const named = new Set([...IMPLICIT, ...(code.match(/[a-z]\w{2,}/g) ?? [])]);
  const keysOf = new Map<object | null, PropertyKey[]>();
  for (const owner of owners()) {
    const own = Reflect.ownKeys(owner).filter((key) =>
      typeof key === "symbol" ? key === Symbol.iterator : named.has(key),
    );
    keysOf.set(owner, [...new Set([...own, ...(keysOf.get(Object.getPrototypeOf(owner)) ?? [])])]);
  }
  for (const owner of [Object.prototype, Array.prototype])
    keysOf.set(owner, [...IMPLICIT, ...(keysOf.get(owner) ?? [])]);
  for (const [owner, keys] of keysOf) {
    for (const key of keys)
      originals = {
        owner: owner as object,
        key,
        descriptor: descriptorOf(owner as object, key),
        next: originals,
      };
  }
}

/** Runs synchronous work with the original built-ins in place, and then restores the View's replacements. */
export function withBuiltIns<Value>(work: () => Value): Value {
  const replacements = install(originals);
  depth++;
  try {
    return work();
  } finally {
    depth--;
    install(replacements);
  }
}

/** Whether the code that is running is the probe's, and not the View's. */
export function isProbeAtWork(): boolean {
  return depth > 0;
}

/**
 * Puts these members in place, and returns the ones that they displaced. Both are linked lists, since the
 * View may have replaced every array method.
 */
function install(members: Member | undefined): Member | undefined {
  let displaced: Member | undefined;
  for (let member = members; member; member = member.next) {
    const { owner, key, descriptor } = member;
    const found = getOwnPropertyDescriptor(owner, key);
    if (found?.value === descriptor?.value && (found?.value || found?.get === descriptor?.get)) continue;
    const replaced = descriptorOf(owner, key);
    if (descriptor ? defineProperty(owner, key, descriptor) : deleteProperty(owner, key))
      displaced = { owner, key, descriptor: replaced, next: displaced };
    else onLocked(String(key));
  }
  return displaced;
}

function descriptorOf(owner: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = getOwnPropertyDescriptor(owner, key);
  if (descriptor) setPrototypeOf(descriptor, null);
  return descriptor;
}

/** The objects whose members are guarded. Each is listed after the objects that it inherits from. */
function owners(): object[] {
  const classes = [
    ...[Array, String, RegExp, Map, Set, WeakMap],
    ...[Event, ErrorEvent, PromiseRejectionEvent, SecurityPolicyViolationEvent],
    ...[EventTarget, Node, Element, HTMLElement, CharacterData, NodeList, Document, Range],
    ...[DOMRectReadOnly, DOMRect, CSSStyleDeclaration],
  ];
  const iterator = Object.getPrototypeOf([].values());
  return [Object, JSON, Math, iterator, ...classes.map(({ prototype }) => prototype), document];
}

/** A getter of a built-in class, as it is before the View runs. */
export function getterOf<Owner extends object, Key extends keyof Owner>(
  prototype: Owner,
  key: Key,
): (instance: Owner) => Owner[Key] {
  const getter = getOwnPropertyDescriptor(prototype, key)?.get as () => Owner[Key];
  return (instance) => apply(getter, instance, []);
}
