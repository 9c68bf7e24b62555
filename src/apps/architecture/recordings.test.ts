import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sample, SAMPLE_NAMES } from "./description/description.fixture";

test.each(SAMPLE_NAMES)("the recording %s streams its sample", (name) => {
  const { origin, calls } = JSON.parse(readFileSync(`recordings/architecture/${name}.json`, "utf8"));
  expect(origin).toBe("synthesized");
  expect(calls[0].arguments).toEqual({ ir: sample(name) });
  expect(JSON.parse(calls[0].deltas.map(({ text }) => text).join(""))).toEqual(calls[0].arguments);
});
