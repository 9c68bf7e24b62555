import { excerpt } from "../../values/excerpt";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";
import { judgeToolResult } from "./tool-result";

const MEANINGLESS = /^\s*(\{\}|\[\]|""|null|undefined|\[object Object\])?\s*$/;

export const textFallback: Rule = {
  id: "server/text-fallback",
  level: "error",
  summary: "The result has content for the model, and for hosts without Views.",
  needs: "call",
  judge: (evidence) =>
    judgeToolResult(evidence, ({ trace, event, result }) => {
      if (result.content.some((block) => block.type !== "text" || !MEANINGLESS.test(block.text)))
        return pass();
      const found = result.content.length > 0 ? `only ${excerpt(result.content)}` : "no content";
      return failAt(
        trace,
        event,
        `The result has ${found}. Say in a text block what the View shows: it is all that the model gets.`,
        [],
      );
    }),
};
