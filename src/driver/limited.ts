import { refuseOversized, type Limited } from "../recording/limits";

/** Passes a stream on until it is past a limit. */
export async function* limited(
  what: Limited,
  chunks: AsyncIterable<Uint8Array> | Uint8Array[],
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    refuseOversized(what, (bytes += chunk.length), "unfinished");
    yield chunk;
  }
}
