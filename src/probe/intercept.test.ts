import { afterEach, expect, test, vi } from "vitest";
import { intercept, onConstruct } from "./intercept";

afterEach(() => vi.unstubAllGlobals());

function counter() {
  return {
    total: 1,
    add(amount) {
      return (this.total += amount);
    },
  };
}

test("gives a wrapper the arguments and the receiver, and lets it stand in for the method", () => {
  const [owner, receiver] = [counter(), counter()];
  const wrapper = vi.fn(() => "refused");
  intercept(owner, "add", wrapper);
  expect(owner.add.call(receiver, 2)).toBe("refused");
  expect(wrapper.mock.calls[0][1]).toEqual([2]);
  expect(wrapper.mock.calls[0][2]).toBe(receiver);
  expect(receiver.total).toBe(1);
});

test("calls the original on its receiver, with the arguments as the wrapper left them", () => {
  const [owner, receiver] = [counter(), counter()];
  intercept(owner, "add", (callOriginal, args) => {
    args[0] *= 10;
    return callOriginal();
  });
  expect([owner.add.call(receiver, 2), receiver.total, owner.total]).toEqual([21, 21, 1]);
});

test("runs the later of two wrappers around the earlier", () => {
  const owner = counter();
  for (const name of ["earlier", "later"]) intercept(owner, "add", (call) => `${name}(${call()})`);
  expect(owner.add(2)).toBe("later(earlier(3))");
});

test("keeps a method's name, length and native source text", () => {
  const owner = { max: Math.max };
  intercept(owner, "max", () => 0);
  expect([owner.max.name, owner.max.length]).toEqual(["max", 2]);
  expect(Function.prototype.toString.call(owner.max)).toContain("[native code]");
});

test("adds no method that the browser lacks", () => {
  const owner = {};
  intercept(owner, "add", () => 0);
  expect(Object.keys(owner)).toEqual([]);
});

/** A constructor of the test's own, since watching a real one would change its prototype for good. */
function watchWorker() {
  function Original(url) {
    if (!new.target) return new Original(url);
    this.url = url;
  }
  const listener = vi.fn();
  vi.stubGlobal("Worker", Original);
  onConstruct("Worker", listener);
  return { Original, listener };
}

test.each([
  ["with new", () => new Worker("a.js")],
  ["without new, as errors may be", () => Worker("a.js")],
  ["by a subclass", () => new (class extends Worker {})("a.js")],
])("reports once an instance that is made %s", (_name, make) => {
  const { listener } = watchWorker();
  const worker = make();
  expect(listener.mock.calls).toEqual([[{ url: "a.js" }, ["a.js"]]]);
  expect(listener.mock.calls[0][0]).toBe(worker);
});

test("keeps an instance's class and constructor", () => {
  const { Original } = watchWorker();
  class Pooled extends Worker {}
  expect(new Pooled()).toBeInstanceOf(Pooled);
  expect(new Worker()).toBeInstanceOf(Original);
  expect(new Worker().constructor).toBe(Worker);
});
