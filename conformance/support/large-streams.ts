import { synthesizeRecording } from "../../src/recording/synthesize";
import { serialize } from "../../src/recording/recording";
import { asHar, asSse, callEvents, harEntry } from "../../src/recording/streams.fixture";

export const MB = 1024 * 1024;

/** Each builds arguments of about `bytes` of JSON. The two shapes stress different parts of the code. */
export const SHAPES = {
  "one long string": (bytes) => ({
    text: "A line of a long document.\n".repeat(bytes / 28),
    last: "The end",
  }),
  "many small objects": (bytes) => ({
    rows: Array.from({ length: bytes / 50 }, (_, index) => ({
      id: 100_000 + index,
      label: "A row of data",
      on: true,
    })),
    last: "The end",
  }),
};

export const recordingOf = (toolArguments) => serialize(synthesizeRecording("show", toolArguments));

/** A long chat's traffic: a streamed call, and then streamed text up to about this size. */
export function harOf(bytes) {
  const word = { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "word " } };
  const talk = harEntry({ text: asSse(Array(5000).fill(word)) });
  const call = harEntry({ text: asSse(callEvents("anthropic", "show", ['{"last":', '"The end"}'])) });
  return asHar(...Array(Math.ceil(bytes / JSON.stringify(talk).length)).fill(talk), call);
}

/** A View that draws only the `last` argument, so that what is measured is the host. */
export const lightView = (soundView) =>
  soundView.replace("Object.entries(fields)", '[["last", fields.last]]');

/** The bytes that the page's own scripts hold. */
export async function heapOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  return (await session.send("Runtime.getHeapUsage")).usedSize;
}
