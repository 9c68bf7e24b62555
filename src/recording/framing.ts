import { createParser } from "eventsource-parser";
import { excerpt, tryParse } from "./json";

interface Payload {
  line: number;
  text: string;
}

/** The JSON events in a file, whether it holds server-sent events, JSON lines or one JSON document. */
export function unframe(text: string): unknown[] {
  const document = tryParse(text);
  if (document !== undefined) return Array.isArray(document) ? document : [document];

  const lines = text.split(/\r\n?|\n/);
  const isEventStream = lines.some((line) => line.startsWith("data:"));
  const payloads = (isEventStream ? eventPayloads(lines) : numbered(lines, 1)).filter(
    ({ text }) => !["", "[DONE]"].includes(text.trim()),
  );
  return payloads.flatMap((payload, index) => {
    const event = tryParse(payload.text);
    if (event !== undefined) return [event];
    const captureEndsMidEvent = index > 0 && index === payloads.length - 1;
    if (captureEndsMidEvent) return [];
    throw new Error(`Line ${payload.line} is not JSON: ${excerpt(payload.text)}`);
  });
}

function numbered(lines: string[], firstLine: number): Payload[] {
  return lines.map((text, index) => ({ line: firstLine + index, text }));
}

function eventPayloads(lines: string[]): Payload[] {
  const events: Payload[][] = [];
  let firstDataLine: number | undefined;
  const parser = createParser({
    onEvent({ data }) {
      const line = firstDataLine ?? 1;
      // Pasting drops the blank lines between events, which the parser then takes for one.
      const runTogether = data.includes("\n") && tryParse(data) === undefined;
      events.push(numbered(runTogether ? data.split("\n") : [data], line));
      firstDataLine = undefined;
    },
  });
  for (const [index, line] of lines.entries()) {
    if (line.startsWith("data:")) firstDataLine ??= index + 1;
    parser.feed(`${line}\n`);
  }
  // Many captures lack the blank line that ends the last event.
  parser.feed("\n");
  return events.flat();
}
