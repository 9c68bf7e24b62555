import { isReply, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig, listAt, stringAt } from "../../values/json";
import type { Rule } from "../rule";
import { failAt, inapplicable, pass, worst, type Verdict } from "../verdict";
import { judgeToolResult } from "./tool-result";

const MAX_LINKS = 20;
/** A client opens these by itself. */
const ELSEWHERE = /^(https?|file|data|mailto):/i;
const UNKNOWN_URI = "ui://viewlab/no-such-resource";
const NOT_FOUND_CODES: unknown[] = [-32602, -32002];

export const linksResolve: Rule = {
  id: "server/links-resolve",
  level: "error",
  summary: "Links into the server can be read, and an unknown URI gets the right error.",
  needs: "call",
  async judge(evidence) {
    if (evidence.server.standIn) return inapplicable("An HTML file has no server.");
    const links = await judgeToolResult(evidence, async ({ result }) => {
      const uris = result.content.flatMap((block) =>
        block.type === "resource_link" && !ELSEWHERE.test(block.uri) ? block.uri : [],
      );
      const verdicts: Verdict[] = [];
      for (const uri of uris.slice(0, MAX_LINKS)) verdicts.push(judgeLink(await evidence.read(uri), uri));
      return worst(verdicts);
    });
    return worst([links, judgeUnknownUri(await evidence.read(UNKNOWN_URI))]);
  },
};

function judgeLink(trace: Trace, uri: string): Verdict {
  const reply = sentBy(trace, "server").find(isReply);
  if (listAt(reply?.message, "result", "contents").length > 0) return pass();
  const cause = stringAt(reply?.message, "error", "message") ?? "it has no content";
  return failAt(
    trace,
    reply,
    `The result links to ${excerpt(uri)}, which cannot be read: ${excerpt(cause)}. Register a resource or a template for it.`,
  );
}

function judgeUnknownUri(trace: Trace): Verdict {
  const reply = sentBy(trace, "server").find(isReply);
  const code = dig(reply?.message, "error", "code");
  if (NOT_FOUND_CODES.includes(code)) return pass();
  const answer = code === undefined ? (reply ? "a result" : "no answer") : `the error ${excerpt(code)}`;
  return failAt(
    trace,
    reply,
    `Reading a URI that does not exist gets ${answer}. Answer with the JSON-RPC error -32602.`,
  );
}
