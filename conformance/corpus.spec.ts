// Public provider streams, which are not part of this repository. VIEWLAB_CORPUS names a folder that holds
// streams/manifest.json and healing-example.json; without it there are no tests here.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { heal } from "../src/recording/heal";
import { check, SOUND_VIEW, test, viewlab } from "./support/viewlab";

const corpus = process.env.VIEWLAB_CORPUS;
const read = (name) => JSON.parse(readFileSync(`${corpus}/${name}`, "utf8"));

if (corpus) {
  for (const { file, calls } of read("streams/manifest.json").filter(({ file }) =>
    /^(anthropic|openai-chat)\//.test(file),
  )) {
    test(`imports ${file}`, async () => {
      const recording = JSON.parse((await viewlab("import", `${corpus}/streams/${file}`)).stdout);
      expect(
        recording.calls.map((call) => [call.name, call.deltas.length, call.complete, call.arguments]),
      ).toEqual(
        // The manifest keeps Groq's literal `null`; in a Recording, a whole call without arguments has `{}`.
        calls.map((call) => [
          call.name,
          call.deltas,
          call.complete,
          call.complete ? (call.arguments ?? {}) : null,
        ]),
      );
    });
  }

  test("heals the published example", async () => {
    const steps = read("healing-example.json");
    const values = [];
    for await (const value of heal(steps.map(({ delta }) => delta))) values.push(value);
    expect(values).toEqual(steps.map(({ healed }) => healed));
  });

  test("replays a real stream of 882 deltas", async () => {
    const recording = `${corpus}/streams/anthropic/code-execution-882-deltas.jsonl`;
    const { report, code } = await check(SOUND_VIEW, "--recording", recording, "--strict");
    expect(report.inputs).toMatchObject([{ origin: "captured", deltas: 882 }]);
    expect(code).toBe(0);
  });
}
