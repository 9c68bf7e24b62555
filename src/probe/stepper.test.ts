import fc from "fast-check";
import { expect, test } from "vitest";
import { Stepper } from "./stepper";

const every = (intervalMs, count) => Array.from({ length: count }, (_, index) => (index + 1) * intervalMs);
const waitOf = (endMs, maxPaints = 100) => ({ endMs, timersFired: 0, maxPaints, paints: 0 });

/**
 * A fake View with timers at these times. It is busy the first few times that it is asked to rest, and may
 * change its layout with each timer.
 */
function viewWith(timers, { busyRests = 0, animates = false, onTimer } = {}) {
  const due = timers.toSorted((one, other) => one - other);
  const view = { fired: [], moves: [], painted: [], told: [] };
  let changed = false;
  view.clock = {
    now: 0,
    get nextTimerMs() {
      return due[0] ?? Infinity;
    },
    move(to, fire) {
      view.moves.push([to, fire]);
      this.now = to;
      const overdue = due.filter((atMs) => atMs <= to).length;
      due.splice(0, fire === "jump" ? overdue : Math.min(overdue, 1)).forEach(() => {
        view.fired.push(to);
        changed = animates;
        onTimer?.(to);
      });
    },
  };
  const activity = {
    async rest(mayPaint, nowMs) {
      if (busyRests-- > 0) return "working";
      if (!mayPaint || !changed) return "calm";
      changed = false;
      view.painted.push(nowMs);
      return "painted";
    },
  };
  view.stepper = new Stepper(view.clock, activity, (nowMs) => view.told.push(nowMs));
  return view;
}

/** Steps as the host does, since on a slow machine any step may run out of real time. */
async function stepUntil(expected, { stepper }, wait) {
  for (let steps = 0; steps < 20; steps++) {
    if ((await stepper.step(wait, false)).state === expected) return;
  }
  expect.fail(`No step ended as ${expected}.`);
}

test("fires each timer of a wait at its time and in order, and ends at the wait's end", () => {
  return fc.assert(
    fc.asyncProperty(fc.array(fc.nat(20)), fc.nat(20), async (timers, endMs) => {
      const view = viewWith(timers);
      await stepUntil("over", view, waitOf(endMs));
      expect(view.fired).toEqual(timers.filter((atMs) => atMs <= endMs).sort((one, other) => one - other));
      expect(view.clock.now).toBe(endMs);
    }),
    { seed: 1 },
  );
});

test.each([
  ["calm", [10], 0, 100],
  ["working", [10], 1, 100],
  ["over", [10], 0, 0],
  ["calm", [0], 0, 0],
])(
  "says %s when told to stand still, with timers at %j and %i busy rests in %i ms",
  async (state, timers, busyRests, endMs) => {
    const view = viewWith(timers, { busyRests });
    expect(await view.stepper.step(waitOf(endMs), true)).toEqual({ state, wait: waitOf(endMs) });
    expect(view.moves).toEqual([]);
  },
);

test("answers the host while the View works without end, and lets no time pass", async () => {
  const view = viewWith([10], { busyRests: Infinity });
  expect((await view.stepper.step(waitOf(100), false)).state).toBe("working");
  expect(view.moves).toEqual([]);
});

test.each([20, 100])("stops when the View speaks at %i ms of 100, and then goes on", async (speaksMs) => {
  const onTimer = (nowMs) => nowMs === speaksMs && view.stepper.viewSpeaks();
  const view = viewWith([10, 20, 30, 100], { onTimer });
  const wait = waitOf(100);
  await stepUntil("working", view, wait);
  expect([view.clock.now, view.told]).toEqual([speaksMs, [speaksMs]]);
  await stepUntil("over", view, wait);
  expect(view.fired).toEqual([10, 20, 30, 100]);
});

test("tells the time only when it has changed", () => {
  const { clock, stepper, told } = viewWith([]);
  for (clock.now of [0, 16, 16, 32]) stepper.tellTime();
  expect(told).toEqual([16, 32]);
});

test("jumps after 300 timers, by 250 ms or to the next timer, and never past the end", async () => {
  const view = viewWith([...every(1, 600), 1900]);
  await stepUntil("over", view, waitOf(2000));
  expect(view.moves).toEqual([
    ...every(1, 300).map((atMs) => [atMs, "next"]),
    ...[550, 800, 1900, 2000].map((atMs) => [atMs, "jump"]),
  ]);
});

test.each([
  [
    "8 times at once, then within each 200 ms, and after the last timer",
    100,
    [...every(10, 8), 270, 460, 500],
  ],
  ["no more often than the wait allows", 3, [10, 20, 30]],
])("paints an animated layout %s", async (_name, maxPaints, painted) => {
  const view = viewWith(every(10, 100), { animates: true });
  const wait = waitOf(500, maxPaints);
  await stepUntil("over", view, wait);
  expect([view.painted, wait.paints]).toEqual([painted, painted.length]);
});
