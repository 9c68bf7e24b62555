import { expect, test } from "vitest";
import { EXAMPLE_NAMES, EXAMPLES } from "../apps/examples";
import { loadExampleRecording, recordingNamesOf } from "./example-recordings";

test.each(EXAMPLE_NAMES)(
  "the recordings of %s are labelled, and their deltas spell their arguments",
  async (example) => {
    expect(recordingNamesOf(example)).toContain(EXAMPLES[example].defaultRecording);
    for (const name of recordingNamesOf(example)) {
      const { origin, timing, calls } = await loadExampleRecording(example, name);
      expect([origin, timing]).toEqual(["synthesized", "synthesized"]);
      for (const call of calls) {
        const parse = () => JSON.parse(call.deltas.map(({ text }) => text).join(""));
        if (call.complete) expect(parse()).toEqual(call.arguments);
        else expect(parse).toThrow();
      }
    }
  },
);
