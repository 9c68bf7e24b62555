import { toBase64 } from "@exodus/bytes/base64.js";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { byteLength } from "../../recording/limits";
import { stringAt, tryParse } from "../../values/json";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { judgeModelResult } from "./tool-result";

const MAX_BYTES = 25_000;
const MIN_REPEATED_BLOCK = 200;
/** Core MCP recommends a copy of structuredContent as text, so only a large one counts. */
const MIN_REPEATED_STRUCTURE = 10_000;

export const resultSize: Rule = {
  id: "server/result-size",
  level: "warning",
  summary: "The part of a result that the model gets is small, and holds nothing twice.",
  needs: ["result"],
  judge: (evidence) =>
    judgeModelResult(evidence, ({ trace, event, result }) => {
      const { content, structuredContent, _meta } = result;
      // Images and audio are left out: the model does not get them as text, so their cost does not depend on their
      // bytes.
      const texts = content.filter(({ type }) => type !== "image" && type !== "audio").map(payloadOf);
      const limit = evidence.host.maxResultCharacters ?? Infinity;
      const { length } = [...texts, JSON.stringify(structuredContent), JSON.stringify(_meta)].join("");
      if (length > limit) {
        const message =
          `The result has ${count(length)} characters. This host replaces one of more than about ${count(limit)} with a pointer to a file, which the View gets in place of its data. ` +
          "Return a summary, and let the View fetch the rest: from a resource_link, or from a tool that only the View calls.";
        return fail({ message, trace, event });
      }

      const repeated = repeatedPayload(content.map(payloadOf), structuredContent);
      if (repeated) {
        const message = `The result holds the same ${count(byteLength(repeated))} bytes twice, and some hosts give the model both. Send them once, or as a resource_link.`;
        return fail({ message, trace, event });
      }

      const readsStructure = evidence.host.modelReadsStructuredContent;
      const bytes = byteLength([...texts, readsStructure ? JSON.stringify(structuredContent) : ""].join(""));
      if (bytes <= MAX_BYTES) return pass(`The model gets ${count(bytes)} bytes of text.`);
      const advice = readsStructure
        ? "This host gives the model structuredContent too. Put what only the View needs in _meta, or return a resource_link."
        : "Put what only the View needs in _meta, or return a resource_link. Do not move it to structuredContent, which the model reads too in ChatGPT.";
      const message = `The model gets ${count(bytes)} bytes of text, over ${count(MAX_BYTES)}. ${advice}`;
      return fail({ message, trace, event });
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
