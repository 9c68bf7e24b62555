import { expect, test } from "vitest";
import { partial, wait } from "../scenarios/steps";
import { shrink } from "./shrink";

/** Stands in for a View: the "Trace" of a run is the list of its partials. */
const evidence = {
  attempt: async ({ steps }) => steps.filter((step) => step.do === "partial").map((step) => step.arguments),
};
const scenarioOf = (partials) => ({
  name: "test",
  steps: partials.flatMap((value) => [partial(value), wait(10)]),
});
const numbered = scenarioOf(Array.from({ length: 8 }, (_, n) => ({ n })));

test("keeps the one partial that fails, without the keys that do not matter", async () => {
  const scenario = scenarioOf([{}, { title: "A", unit: "kg" }, { title: "A", unit: "kg", items: [{}] }]);
  const { partials } = await shrink(evidence, scenario, (sent) =>
    sent.some(({ unit, items }) => unit && items),
  );
  expect(partials).toEqual([{ unit: "kg", items: [{}] }]);
});

test("keeps both partials of a fault that takes two", async () => {
  const fails = (sent) => [2, 6].every((wanted) => sent.some(({ n }) => n === wanted));
  expect((await shrink(evidence, numbered, fails, 7)).partials).toEqual([{ n: 2 }, { n: 6 }]);
});

test("never returns a run that passes", async () => {
  const { trace } = await shrink(evidence, numbered, (sent) => sent.length === 8);
  expect(trace).toHaveLength(8);
});
