import { LimitError, refuseDepth, refuseOversized } from "../../recording/limits";
import { messageOf } from "../../values/error-message";

/** Each value counts as at least this many bytes, so that millions of tiny values also reach the limit. */
const LEAST_BYTES_PER_VALUE = 8;

/** Turns a View's messages into the JSON that a Trace keeps, and enforces the limits on their size. */
export class Intake {
  #totalBytes = 0;

  take(data: unknown): { message: unknown } | { excess: string } {
    try {
      return { message: JSON.parse(this.#stringify(data)) };
    } catch (error) {
      return error instanceof LimitError
        ? { excess: `The View sent too much. ${messageOf(error)}` }
        : { message: "(a value that is not JSON)" };
    }
  }

  /**
   * Checks the size while serializing. A value can be tiny in memory and huge as JSON, such as forty nested
   * arrays that each hold the next one twice.
   */
  #stringify(data: unknown): string {
    const open: unknown[] = [];
    let bytes = 0;
    const json = JSON.stringify(data, function (this: unknown, key, value: unknown) {
      while (open.length > 0 && open.at(-1) !== this) open.pop();
      if (typeof value === "object" && value) refuseDepth(open.push(value));
      bytes += Math.max(key.length + lengthOf(value), LEAST_BYTES_PER_VALUE);
      refuseOversized("a View's message", bytes, "unfinished");
      // Numbers that JSON cannot represent, such as NaN, are kept as strings.
      const unwritable = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
      return unwritable ? String(value) : value;
    });
    refuseOversized("a View's messages in one mount", (this.#totalBytes += bytes), "unfinished");
    return json;
  }
}

function lengthOf(value: unknown): number {
  if (typeof value === "string") return value.length;
  return ArrayBuffer.isView(value) ? value.byteLength * LEAST_BYTES_PER_VALUE : 0;
}
