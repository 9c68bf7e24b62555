import { CallToolResultSchema } from "@modelcontextprotocol/core";
import { TOOL_CALL } from "../../scenarios/scenario";
import { excerpt } from "../../values/excerpt";
import { dig, isObject, stringAt } from "../../values/json";
import { describeMisfits, validatorOf, type Validate } from "../json-schema";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { fail, inapplicable, pass } from "../verdict";
import { judgeToolResult, replyToCall, withoutOwnResult } from "./tool-result";

/** How the TypeScript and Python SDKs begin the error with which they replace a result that does not fit. */
const OWN_VALIDATION =
  /Output validation error|Invalid structured content for tool|has an output schema but no structured content/i;
const REFUSED = "Hosts refuse such a result, and the View gets nothing.";

export const outputSchema: Rule = {
  id: "server/output-schema",
  level: "error",
  summary: "The tool's result is valid, and fits its outputSchema.",
  needs: ["result"],
  async judge(evidence) {
    const exemption = withoutOwnResult(evidence);
    if (exemption) return exemption;
    const schema = evidence.tool.outputSchema;
    const validate = schema && validatorOf(schema);
    if (typeof validate === "string") {
      const message = `The tool's outputSchema is invalid: ${excerpt(validate, 240)}. Clients refuse to call such a tool.`;
      return fail({ message, trace: evidence.discovery });
    }

    const trace = await evidence.traceOf(TOOL_CALL);
    const event = replyToCall(trace, evidence);
    const message = event && problemOf(event.message, validate);
    if (message) return fail({ message, trace, event });
    return judgeToolResult(evidence, () => (schema ? pass() : inapplicable("The tool has no outputSchema.")));
  },
};

function problemOf(reply: unknown, validate?: Validate): string | undefined {
  const result = dig(reply, "result");
  const error = dig(result, "isError")
    ? stringAt(result, "content", 0, "text")
    : stringAt(reply, "error", "message");
  if (error !== undefined && OWN_VALIDATION.test(error))
    return `The server's own validation refuses the tool's result, so the View gets an error: "${excerpt(error.replace(/\s+/g, " "), 400)}". Make the result and the outputSchema agree.`;
  if (!isObject(result) || result.isError || result.resultType === "input_required") return undefined;

  const invalid = schemaIssue(CallToolResultSchema, result);
  if (invalid) return `The tool's result is not a valid CallToolResult: ${invalid}. ${REFUSED}`;
  if (!validate) return undefined;
  if (result.structuredContent === undefined)
    return `The tool has an outputSchema, but its result has no structuredContent. ${REFUSED} Return it, or remove the schema.`;
  const misfits = validate(result.structuredContent);
  if (misfits.length === 0) return undefined;
  return `The result does not fit the tool's outputSchema: ${excerpt(describeMisfits(misfits, "structuredContent"), 400)}. ${REFUSED} Make the two agree.`;
}
