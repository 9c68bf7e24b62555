import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Line } from "./line";

/** Returns the calling end of a line to these functions, and what the other end has sent back. */
function connect(functions) {
  const replies = [];
  const near = new Line({}, (packet) => far.receive(structuredClone(packet)));
  const far = new Line(functions, (packet) => {
    replies.push(packet);
    near.receive(structuredClone(packet));
  });
  return { near, replies };
}

function fail(thrown) {
  throw thrown;
}

test.each([
  ["a value", (one, other) => one - other, 3],
  ["a promise", async (one, other) => ({ sum: one + other }), { sum: 7 }],
  ["null", () => null, null],
  ["nothing", () => {}, undefined],
])("answers a call with %s", async (_name, work, value) => {
  expect(await connect({ work }).near.remote.work(5, 2)).toEqual(value);
});

test.each([
  ["throws an error", () => fail(new TypeError("Broken."))],
  ["throws a text", () => fail("Broken.")],
  ["rejects", async () => fail(new Error("Broken."))],
])("rejects a call to a function that %s", async (_name, work) => {
  await expect(connect({ work }).near.remote.work()).rejects.toEqual(new Error("Broken."));
});

test("rejects a call to a function that is not there", async () => {
  await expect(connect({}).near.remote.work()).rejects.toThrow();
});

test("answers with an error when the result cannot be sent", async () => {
  await expect(connect({ work: () => Symbol() }).near.remote.work()).rejects.toThrow("could not be cloned");
});

test("sends no reply to a notification", () => {
  const moved = vi.fn();
  const { near, replies } = connect({ moved });
  near.tell.moved(16, "ms");
  expect(moved.mock.calls).toEqual([[16, "ms"]]);
  expect(replies).toEqual([]);
});

test("hands no plain result to a then that it inherits", () => {
  const [then, post] = [vi.fn(), vi.fn()];
  const value = Object.create({ then });
  new Line({ work: () => value }, post).receive({ type: "call", id: 0, name: "work", args: [] });
  expect(post.mock.calls).toEqual([[{ type: "result", id: 0, value }]]);
  expect(then).not.toHaveBeenCalled();
});

test("gives each call its own reply, in whichever order they come", () => {
  const numbers = [0, 1, 2, 3, 4];
  return fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(numbers, { minLength: numbers.length }), async (order) => {
      const sent = [];
      const line = new Line({}, (packet) => sent.push(packet));
      const calls = numbers.map((number) => line.remote.echo(number));
      for (const at of order) line.receive({ type: "result", id: sent[at].id, value: sent[at].args[0] });
      expect(await Promise.all(calls)).toEqual(numbers);
    }),
    { seed: 1 },
  );
});

test("ignores a reply to no call", async () => {
  const { near } = connect({ work: async () => "right" });
  const call = near.remote.work();
  near.receive({ type: "result", id: 99, value: "wrong" });
  near.receive({ type: "error", id: 99, text: "wrong" });
  expect(await call).toBe("right");
});

test("rejects open and later calls once it is closed, and sends no more", async () => {
  const post = vi.fn();
  const line = new Line({}, post);
  const open = line.remote.work();
  line.close("The View has been removed.");
  await expect(open).rejects.toThrow("The View has been removed.");
  await expect(line.remote.work()).rejects.toThrow("The View has been removed.");
  expect(post).toHaveBeenCalledOnce();
});
