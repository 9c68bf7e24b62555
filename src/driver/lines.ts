import { refuseOversized } from "../recording/limits";

const NEWLINE = 0x0a;

/**
 * Yields the lines that each chunk of a server's output completes. Node's `readline` cannot limit a line's
 * length.
 */
export async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let open: Buffer[] = [];
  let openBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE);
    refuseOversized("a server's message", (openBytes += end < 0 ? chunk.length : 0), "unfinished");
    if (end >= 0) {
      yield Buffer.concat([...open, chunk.subarray(0, end)])
        .toString()
        .split("\n");
      [open, openBytes] = [[], chunk.length - end];
    }
    open.push(chunk.subarray(end + 1));
  }
  if (open.length > 0) yield [Buffer.concat(open).toString()];
}
