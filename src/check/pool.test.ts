import fc from "fast-check";
import { expect, test } from "vitest";
import { Pool } from "./pool";

const jobs = fc.array(
  fc.record({ alone: fc.boolean(), pinned: fc.boolean(), fails: fc.boolean(), ticks: fc.nat(30) }),
  { maxLength: 25 },
);

async function ticks(count) {
  while (count-- > 0) await undefined;
}

/** Runs the jobs, and gives each with its worker and the moments of its start and end. */
async function run(list, size, addWorker = async (number) => number) {
  const pool = new Pool(1, size, addWorker);
  let now = 0;
  const done = list.map((job) => ({ ...job }));
  await Promise.allSettled(
    done.map((job) =>
      pool.run({ alone: () => job.alone, worker: job.pinned ? 1 : undefined }, async (worker, isAlone) => {
        Object.assign(job, { worker, isAlone, start: now++ });
        await ticks(job.ticks);
        job.end = now++;
        if (job.fails) throw new Error("It failed.");
      }),
    ),
  );
  return done;
}

test("all work is done, one piece at a time on each worker, and work that is alone keeps its place", async () => {
  const property = fc.asyncProperty(jobs, fc.integer({ min: 1, max: 4 }), async (list, size) => {
    const done = await run(list, size);
    for (const [index, job] of done.entries()) {
      expect(job.worker).toBeLessThanOrEqual(job.pinned ? 1 : size);
      expect(job.isAlone).toBe(job.alone || size === 1);
      for (const later of done.slice(index + 1)) {
        if (job.alone || later.alone || (job.pinned && later.pinned))
          expect(job.end).toBeLessThan(later.start);
        if (job.worker === later.worker) expect(job.end < later.start || later.end < job.start).toBe(true);
      }
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("workers are added only for work that waits, and no more once one could not be had", async () => {
  const long = { ticks: 100 };
  const workersOf = async (...args) => (await run(...args)).map(({ worker }) => worker);
  expect(await workersOf([long, long, long], 8)).toEqual([1, 2, 3]);

  const asked = [];
  const refuse = async (number) => void asked.push(number);
  expect(await workersOf([long, { ...long, alone: true }], 8, refuse)).toEqual([1, 1]);
  expect(asked).toEqual([]);
  expect(await workersOf([long, long, long], 8, refuse)).toEqual([1, 1, 1]);
  expect(asked).toEqual([2]);
});

test("a worker does the work that only it can do before work that any can", async () => {
  const long = { ticks: 100 };
  const [, , free, pinned] = await run([long, { ticks: 1000 }, long, { ...long, pinned: true }], 2);
  expect(pinned.start).toBeLessThan(free.start);
});
