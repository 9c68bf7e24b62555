/** One event of a stream, whatever carried it. */
export interface Frame {
  event: unknown;
  /** Where it ends in the input: in characters, or in bytes if the input is binary. */
  end: number;
  /** When it arrived, on any clock, if the input says. */
  atMs?: number;
  /** Where the event is, in words for an error message, such as "Line 3". */
  place(): string;
}

/** Several APIs end a response with this in place of JSON. */
export const DONE = "[DONE]";

/** The status line and headers that `curl -i` prints. It captures the status. */
export const HTTP_HEAD = /HTTP\/[\d.]+ (\d{3})[^\r\n]*(?:(?:\r\n?|\n)(?!data:)[\w-]+:[^\r\n]*){0,500}/;
