import { expect, test } from "vitest";
import { PROFILES } from "../profiles/built-in";
import { traitsOf } from "../profiles/profile";
import { SPEC_TRAITS } from "../profiles/traits";
import { halt, traceOf } from "../rules/evidence.fixture";
import { buildSuite, preparePartials } from "../scenarios/suite";
import { relaxed } from "../scenarios/variants";
import { haltOf } from "../trace/queries";
import { Player } from "./player";

const partials = await preparePartials({ name: "t", deltas: [], complete: true, arguments: { title: "A" } });
const suiteOf = (id) =>
  buildSuite(partials, { html: "", meta: {} }, traitsOf(PROFILES.find((profile) => profile.id === id)));
const [spec, cursor, goose] = ["spec", "cursor", "goose"].map(suiteOf);

async function play(scenarios, events = {}) {
  const mounted = [];
  const player = new Player(async ({ name }, earlier) => {
    mounted.push(earlier ? `${name} after ${earlier.trace.scenario}` : name);
    return { trace: traceOf(name, events[name] ?? []) };
  });
  const traces = [];
  for (const scenario of scenarios) traces.push(await player.play(scenario));
  return { mounted, traces };
}

test("plays identical scenarios once, across names and hosts", async () => {
  const alike = buildSuite(partials, { html: "", meta: {} }, { ...SPEC_TRAITS, cancellation: false });
  const { mounted } = await play([spec.plain, spec.baseline, alike.baseline, spec.shapes, alike.shapes]);
  expect(mounted).toEqual(["plain", "shapes after plain"]);
});

test("plays a scenario again where the host or its policy differs, and first the one that it follows", async () => {
  expect((await play([cursor.clicks, goose.shapes])).mounted).toEqual([
    "plain",
    "clicks after plain",
    "baseline",
    "shapes after baseline",
  ]);
});

test("a halt is passed on to the scenarios that follow it under the same policy, and to no others", async () => {
  const lenient = relaxed(spec.plain, [{ directive: "script-src", keyword: "eval" }]);
  const { mounted, traces } = await play([spec.dark, lenient], { plain: [halt("no-handshake")] });
  expect(mounted).toEqual(["plain", "plain-allowing-script-src:eval after plain"]);
  expect(traces.map(haltOf)).toMatchObject([{ cause: "no-handshake", seenIn: "plain" }, undefined]);
  expect((await play([spec.shapes, spec.burst], { shapes: [halt("hang")] })).mounted).toHaveLength(3);
});
