import { toBase64 } from "@exodus/bytes/base64.js";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { byteLength } from "../../recording/limits";
import { stringAt, tryParse } from "../../values/json";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";
import { judgeToolResult } from "./tool-result";

const MAX_BYTES = 25_000;
const MIN_REPEATED_BLOCK = 200;
/** Core MCP recommends a copy of structuredContent as text, so only a large one counts. */
const MIN_REPEATED_STRUCTURE = 10_000;

export const resultSize: Rule = {
  id: "server/result-size",
  level: "warning",
  summary: "What the model gets of a result is small, and there once.",
  needs: "call",
  judge: (evidence) =>
    judgeToolResult(evidence, ({ trace, event, result }) => {
      const payloads = result.content.map(payloadOf);
      const bytes = payloads.reduce((sum, payload) => sum + byteLength(payload), 0);
      const repeated = repeatedPayload(payloads, result.structuredContent);
      if (repeated)
        return failAt(
          trace,
          event,
          `The result holds the same ${count(byteLength(repeated))} bytes twice. Send them once, or as a resource_link.`,
          [],
        );
      if (bytes <= MAX_BYTES) return pass(`The model gets ${count(bytes)} bytes.`);
      const mend = "Put what only the View needs in structuredContent, or return a resource_link.";
      return failAt(
        trace,
        event,
        `The model gets ${count(bytes)} bytes of content, over ${count(MAX_BYTES)}. ${mend}`,
        [],
      );
    }),
};

function count(number: number): string {
  return number.toLocaleString("en-US");
}

function payloadOf(block: CallToolResult["content"][number]): string {
  const paths = [["text"], ["data"], ["resource", "text"], ["resource", "blob"], ["uri"]];
  return paths.map((path) => stringAt(block, ...path)).find((payload) => payload !== undefined) ?? "";
}

function repeatedPayload(payloads: string[], structuredContent: unknown): string | undefined {
  const structured = JSON.stringify(structuredContent) ?? "";
  return payloads.find((payload, index) => {
    if (payload.length < MIN_REPEATED_BLOCK) return false;
    const forms = [payload, toBase64(new TextEncoder().encode(payload))];
    if (payloads.some((other, otherIndex) => otherIndex !== index && forms.includes(other))) return true;
    return (
      payload.length >= MIN_REPEATED_STRUCTURE &&
      structured.includes(JSON.stringify(tryParse(payload) ?? payload))
    );
  });
}
