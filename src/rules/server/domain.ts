import { findView } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { stringAt } from "../../values/json";
import type { Rule } from "../rule";
import { fail, inapplicable, pass, unknown } from "../verdict";
import { claudeDomainOf, HASH_LENGTH, isClaudeDomain, SUFFIX } from "./claude-domain";

export const domain: Rule = {
  id: "server/domain",
  level: "warning",
  summary: "ui.domain is absent, or what the host expects.",
  needs: [],
  notUnder: (host) => host.domain === "any" && "This host is not known to reject any ui.domain.",
  judge({ discovery, tool, view, server }) {
    const domain = stringAt(view.meta, "domain");
    if (domain === undefined) return inapplicable("The resource sets no ui.domain.");
    const expected = claudeDomainOf(server);
    if (domain === expected) return pass();
    if (!expected && isClaudeDomain(domain))
      return unknown("ui.domain has the right form. To verify its hash, check the server at its public URL.");
    const wanted =
      expected ?? `the first ${HASH_LENGTH} hex digits of the SHA-256 of the server's URL, then ${SUFFIX}`;
    const message =
      `ui.domain is "${excerpt(domain)}", and this host then shows no View. ` +
      `ChatGPT's directory requires a domain, so give your own domain as _meta["openai/widgetDomain"] on the resource, and leave ui.domain out. ` +
      `If the View needs a stable origin in this host too, then for this host alone set ui.domain to ${wanted}.`;
    return fail({ message, trace: discovery, event: findView(discovery, tool).event });
  },
};
