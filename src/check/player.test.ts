import { expect, test } from "vitest";
import { PROFILES } from "../profiles/built-in";
import { traitsOf } from "../profiles/profile";
import { buildSuite, preparePartials } from "../scenarios/suite";
import { Runs } from "./player";

const partials = await preparePartials({ name: "t", deltas: [], complete: true, arguments: { title: "A" } });
const suiteOf = (id) =>
  buildSuite(partials, { html: "", meta: {} }, traitsOf(PROFILES.find((profile) => profile.id === id)));
const [spec, cursor, claude] = ["spec", "cursor", "claude"].map(suiteOf);

async function mountsFor(scenarios, events = []) {
  const mounted = [];
  const runs = new Runs(async ({ name }) => {
    mounted.push(name);
    return { trace: { events } };
  });
  for (const scenario of scenarios) await runs.of(scenario);
  return mounted;
}

test("plays identical scenarios once, across names and hosts", async () => {
  expect(await mountsFor([spec.plain, spec.baseline, cursor.baseline, spec.shapes, cursor.shapes])).toEqual([
    "plain",
    "shapes",
  ]);
});

test("plays a scenario again where the host or its policy differs", async () => {
  expect(await mountsFor([spec.plain, cursor.plain, spec.shapes, claude.shapes])).toHaveLength(4);
});

test("does not sit through one hang twice", async () => {
  const hang = [{ kind: "halt", cause: "hang" }];
  expect(await mountsFor([spec.shapes, spec.burst, spec.dark], hang)).toEqual(["shapes", "dark"]);
});
