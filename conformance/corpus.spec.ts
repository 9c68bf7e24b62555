// Public provider streams, which are not part of this repository. VIEWLAB_CORPUS names a folder that holds
// streams/manifest.json and healing-example.json; without it there are no tests here.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { heal } from "../src/recording/heal";
import { importRecording } from "../src/recording/import";
import { serialize } from "../src/recording/recording";
import { check, SOUND_VIEW, test } from "./support/viewlab";

const corpus = process.env.VIEWLAB_CORPUS;
const read = (name) => JSON.parse(readFileSync(`${corpus}/${name}`, "utf8"));

if (corpus) {
  test("imports every stream, and each Recording as itself", () => {
    for (const { file, calls } of read("streams/manifest.json")) {
      const recording = importRecording(readFileSync(`${corpus}/streams/${file}`));
      const found = recording.calls.map((call) => [
        call.name,
        call.deltas.length,
        call.complete,
        call.arguments,
      ]);
      // The manifest keeps Groq's literal `null`; in a Recording, a whole call without arguments has `{}`.
      const expected = calls.map((call) => [
        call.name,
        call.deltas,
        call.complete,
        call.complete ? (call.arguments ?? {}) : null,
      ]);
      expect.soft(found, file).toEqual(expected);
      expect.soft(!!recording.error, file).toBe(file.includes("error"));
      expect.soft(importRecording(serialize(recording)), file).toEqual(recording);
    }
  });

  test("heals every complete call to its arguments", async () => {
    for (const { file } of read("streams/manifest.json")) {
      for (const call of importRecording(readFileSync(`${corpus}/streams/${file}`)).calls) {
        let last;
        for await (last of heal(call.deltas.map(({ text }) => text)));
        if (last && call.complete) expect.soft(last, file).toEqual(call.arguments);
      }
    }
  });

  test("heals the published example", async () => {
    const steps = read("healing-example.json");
    const values = [];
    for await (const value of heal(steps.map(({ delta }) => delta))) values.push(value);
    expect(values).toEqual(steps.map(({ healed }) => healed));
  });

  test("replays a real stream of 882 deltas", async () => {
    const recording = `${corpus}/streams/anthropic/code-execution-882-deltas.jsonl`;
    const { report, code } = await check(
      SOUND_VIEW,
      "--recording",
      recording,
      "--strict",
      "--rule",
      "partials",
    );
    expect(report.inputs).toMatchObject([{ origin: "captured", deltas: 882 }]);
    expect(code).toBe(0);
  });
}
