import { excerpt } from "../../values/excerpt";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";
import { judgeModelResult } from "./tool-result";

const MEANINGLESS = /^\s*(\{\}|\[\]|""|null|undefined|\[object Object\])?\s*$/;

export const textFallback: Rule = {
  id: "server/text-fallback",
  level: "error",
  summary: "The result has content for the model, and for hosts without Views.",
  needs: ["result"],
  judge: (evidence) =>
    judgeModelResult(evidence, ({ trace, event, result }) => {
      if (result.content.some((block) => block.type !== "text" || !MEANINGLESS.test(block.text)))
        return pass();
      const found = result.content.length > 0 ? `only ${excerpt(result.content)}` : "no content";
      const message = `The result has ${found}. Say in a text block what the View shows: in many hosts that is all that the model gets, and all that users without Views see.`;
      return fail({ message, trace, event });
    }),
};
