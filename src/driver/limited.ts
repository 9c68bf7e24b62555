import { refuseOversized, type Limited } from "../recording/limits";

/**
 * Passes a stream on, and throws once it exceeds a size limit. The count restarts when `endsOne` accepts a
 * chunk.
 */
export async function* limited(
  what: Limited,
  chunks: AsyncIterable<Uint8Array> | Uint8Array[],
  endsOne?: (chunk: Uint8Array) => boolean,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    refuseOversized(what, (bytes += chunk.length), "unfinished");
    if (endsOne?.(chunk)) bytes = 0;
    yield chunk;
  }
}
