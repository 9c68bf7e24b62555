import { admittedEntries, DOMAIN_LISTS } from "../../profiles/csp";
import { hostOf, isLocal } from "../../profiles/local-addresses";
import { findView, type ViewResource } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { listAt, stringAt } from "../../values/json";
import { withoutDirectory } from "../host-limits";
import type { Rule, ServerFacts } from "../rule";
import { claudeDomainOf, isClaudeDomain } from "../server/claude-domain";
import { failIfAny, inapplicable } from "../verdict";

/** An entry that admits every host: `*`, a bare scheme, or a wildcard in the place of the whole name. */
const ANY_HOST = /^(\*|(https?|wss?):(\/\/\*(:.*)?)?)$/i;
const SET_DOMAIN =
  'Set _meta["openai/widgetDomain"] on the resource to an origin of your own, such as https://app.example.com.';

export const declarations: Rule = {
  id: "directory/declarations",
  level: "note",
  summary: "The View's domain, policy and frames are declared as the host's directory asks.",
  needs: [],
  notUnder: withoutDirectory,
  judge(evidence) {
    const { server, host, discovery, tool } = evidence;
    if (server.standIn) return inapplicable("An HTML file has no server.");
    const { view } = evidence;
    const isOpenai = host.directory === "openai";
    const { event } = findView(discovery, tool);
    const faults = (isOpenai ? forOpenai(view) : forAnthropic(view, server)).flatMap((message) =>
      message ? { message, trace: discovery, event } : [],
    );
    const remark = "It declares frames, for which ChatGPT's directory asks a reason in the submission.";
    return failIfAny(faults, isOpenai && framesOf(view).length > 0 ? remark : undefined);
  },
};

function forOpenai(view: ViewResource): (string | false)[] {
  const domain = view.openaiDomain || stringAt(view.meta, "domain");
  const isOwn = !!domain && !isLocal(domain) && !isClaudeDomain(domain);
  const policies = [view.meta.csp, view.openaiCsp].filter(Boolean);
  const unbounded = DOMAIN_LISTS.flatMap((list) => policies.flatMap((csp) => listAt(csp, list))).find(
    (entry) => ANY_HOST.test(String(entry)),
  );
  // Viewlab keeps no more of the server's address than a hash, so the declared domain stands for the app's site.
  const foreign = isOwn ? framesOf(view).filter((entry) => siteOf(entry) !== siteOf(domain)) : [];
  return [
    !domain && `The resource declares no domain, and ChatGPT's directory requires one. ${SET_DOMAIN}`,
    !!domain &&
      !isOwn &&
      `The resource's domain is "${excerpt(domain)}", but ChatGPT's directory requires one that is unique to the app. ${SET_DOMAIN}`,
    policies.length === 0 &&
      "The resource declares no content security policy, and ChatGPT's directory requires one. Set _meta.ui.csp on the resource, with empty connectDomains and resourceDomains if the View loads nothing.",
    unbounded !== undefined &&
      `The resource's policy has the entry "${excerpt(unbounded)}", which admits any host. ChatGPT's directory wants exactly the domains that the View uses, so list those.`,
    foreign.length > 0 &&
      `The resource declares frames from ${excerpt(foreign.join(", "))}, outside the app's own domain. ChatGPT's directory allows those only if they are essential. Draw that content in the View, or give the reason in your submission.`,
  ];
}

function forAnthropic(view: ViewResource, server: ServerFacts): (string | false)[] {
  const domain = stringAt(view.meta, "domain");
  const expected = claudeDomainOf(server);
  const frames = admittedEntries(view.meta.csp, "frameDomains");
  const onlyForOpenai = (["connectDomains", "resourceDomains"] as const).flatMap((list) =>
    admittedEntries(view.meta.csp, list).length === 0 ? admittedEntries(view.openaiCsp, list) : [],
  );
  return [
    domain !== undefined &&
      (expected ? domain !== expected : !isClaudeDomain(domain)) &&
      `ui.domain is "${excerpt(domain)}", but Claude's directory wants either none or the hash of the connector's URL. Leave it out, or see the rule server/domain.`,
    onlyForOpenai.length > 0 &&
      `The resource declares ${excerpt([...new Set(onlyForOpenai)].join(", "))} only in _meta["openai/widgetCSP"], which Claude does not read. Declare the same in _meta.ui.csp.`,
    frames.length > 0 &&
      `The resource declares frames from ${excerpt(frames.join(", "))}. Claude's directory restricts frameDomains to origins that it has approved. Draw that content in the View, or open it with ui/open-link.`,
  ];
}

function framesOf({ meta, openaiCsp }: ViewResource): string[] {
  return [...new Set([meta.csp, openaiCsp].flatMap((csp) => admittedEntries(csp, "frameDomains")))];
}

/**
 * The last two labels of the host name. Under a suffix such as co.uk that is too few, so a foreign frame may be
 * missed, but none is flagged wrongly.
 */
function siteOf(address: string): string {
  return hostOf(address).split(".").slice(-2).join(".");
}
