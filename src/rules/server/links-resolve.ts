import { isReply, sentBy } from "../../trace/queries";
import { excerpt } from "../../values/excerpt";
import { listAt, stringAt } from "../../values/json";
import type { Rule } from "../rule";
import { failIfAny, inapplicable, type Fault } from "../verdict";
import { judgeToolResult } from "./tool-result";

const MAX_LINKS = 20;
/** A client opens URIs of these schemes by itself, without asking the server. */
const EXTERNAL_URI = /^(https?|file|data|mailto):/i;

export const linksResolve: Rule = {
  id: "server/links-resolve",
  level: "error",
  summary: "The resources that a result links to can be read.",
  needs: ["result"],
  judge: (evidence) =>
    judgeToolResult(evidence, async ({ result }) => {
      const uris = result.content.flatMap((block) =>
        block.type === "resource_link" && !EXTERNAL_URI.test(block.uri) ? block.uri : [],
      );
      if (uris.length === 0) return inapplicable("The result links to none of the server's resources.");

      const faults: Fault[] = [];
      for (const uri of uris.slice(0, MAX_LINKS)) {
        const trace = await evidence.traceOf({ name: "read", request: { read: uri } });
        const event = sentBy(trace, "server").find(isReply);
        if (listAt(event?.message, "result", "contents").length > 0) continue;
        const cause = event
          ? (stringAt(event.message, "error", "message") ?? "it has no content")
          : "there is no answer";
        const message = `The result links to ${excerpt(uri)}, which cannot be read: ${excerpt(cause)}. Register a resource or a template for it.`;
        faults.push({ message, trace, event });
      }
      return failIfAny(faults);
    }),
};
