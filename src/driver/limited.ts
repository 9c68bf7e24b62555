import { refuseOversized, type Limited } from "../recording/limits";

/** Passes a stream on until it is past a limit. The count starts anew with a chunk that `endsOne`. */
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
