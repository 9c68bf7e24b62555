// Heals the same deltas with Viewlab and with the AI SDK, asking for the value after every one.
import { deepStrictEqual } from "node:assert";
import { parsePartialJson } from "ai";
import { MB, SHAPES } from "../conformance/support/large-streams";
import { Healer } from "../src/recording/heal";
import { synthesizeDeltas } from "../src/recording/pace";
import { median } from "./timing";

const SMALL = MB / 10;
const ROUNDS = 9;

const healWith = (read: (healer: Healer) => unknown) => async (texts: string[]) => {
  const healer = new Healer();
  let value;
  for (const text of texts) {
    await healer.push(text);
    value = read(healer);
  }
  return value;
};

async function healWithAiSdk(texts: string[]) {
  let [soFar, value]: [string, unknown] = ["", undefined];
  for (const text of texts) ({ value } = await parsePartialJson((soFar += text)));
  return value;
}

/** In processor time, which other programs on the machine disturb less than they do the clock. */
async function millisecondsFor(heal: (texts: string[]) => Promise<unknown>, expected: object) {
  const texts = synthesizeDeltas(JSON.stringify(expected), "tokens").map(({ text }) => text);
  const started = process.cpuUsage();
  const value = await heal(texts);
  const { user, system } = process.cpuUsage(started);
  deepStrictEqual(value, expected);
  return (user + system) / 1000;
}

const rounded = (number: number) => Number(number.toFixed(1));

const table: Record<string, object> = {};
for (const [shape, argumentsOf] of Object.entries(SHAPES)) {
  const [small, large] = [argumentsOf(SMALL), argumentsOf(MB)];
  const theirs = await millisecondsFor(healWithAiSdk, small);
  for (const [way, heal, rounds] of [
    ["in place", healWith((healer) => healer.current), ROUNDS],
    ["a copy each", healWith((healer) => healer.snapshot()), 3],
  ] as const) {
    const times: [number, number][] = [];
    for (let round = 0; round < rounds; round++)
      times.push([await millisecondsFor(heal, small), await millisecondsFor(heal, large)]);
    const [atSmall, atLarge] = [0, 1].map((size) => median(times.map((pair) => pair[size])));
    table[`${shape}, ${way}`] = {
      "100 KB (ms)": rounded(atSmall),
      "1 MB (ms)": rounded(atLarge),
      "1 MB / 100 KB": rounded(atLarge / atSmall),
      "AI SDK, 100 KB (ms)": Math.round(theirs),
      "AI SDK / Viewlab": Math.round(theirs / atSmall),
    };
  }
}
console.table(table);
