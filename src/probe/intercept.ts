const { apply, construct } = Reflect;

/** Replaces a method with a wrapper that keeps its name and length, and still prints as native code. */
export function intercept<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  wrapper: (callOriginal: () => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const original = owner[name];
  if (typeof original !== "function") return;
  owner[name] = new Proxy(original, {
    apply: (target, self, args) => wrapper(() => apply(target, self, args), args, self),
  });
}

/** Reports each instance that a global constructor makes. `prepare` may change its arguments first. */
export function onConstruct<Name extends "Error" | "Date" | "Worker" | "SharedWorker">(
  name: Name,
  listener: (instance: InstanceType<(typeof globalThis)[Name]>, args: unknown[]) => void,
  prepare?: (args: unknown[]) => void,
): void {
  const original: object = globalThis[name];
  const report = (instance: InstanceType<(typeof globalThis)[Name]>, args: unknown[]): object => {
    listener(instance, args);
    return instance;
  };
  const wrapped = new Proxy(original as FunctionConstructor, {
    construct(target, args, newTarget) {
      prepare?.(args);
      return report(construct(target, args, newTarget) as never, args);
    },
    apply: (target, self, args) => report(apply(target, self, args) as never, args),
  });
  Object.defineProperty(wrapped.prototype, "constructor", { value: wrapped });
  Object.assign(globalThis, { [name]: wrapped });
}
