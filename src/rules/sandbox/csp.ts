import { baseDirective, domainListFor, isDeclared, isKeyword } from "../../profiles/csp";
import type { Need } from "../../trace/departure";
import { between, eventsOf, whileMounted } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { distinct } from "../../values/lists";
import { withContinuations } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { failIfAny, pass, type Fault } from "../verdict";
import { keywordFaults } from "./csp-keywords";

type Violation = EventOf<"violation">;

const REAL_DATA: Need[] = ["result", "real-arguments", "real-result"];

export const csp: Rule = {
  id: "sandbox/csp",
  level: "error",
  summary: "The View works under the policy that its metadata declares.",
  needs: ["code", "result", "answers"],
  async judge(evidence) {
    // The scenarios with partials are left out, since a half-streamed URL is not an origin that the View needs.
    const { plain, clicks } = evidence.suite;
    for (const scenario of await withContinuations(evidence, [plain, clicks])) {
      const trace = await evidence.attempt(scenario);
      const [firstAction] = eventsOf(trace, "action");
      if (scenario !== plain && !firstAction) break;

      const violations = eventsOf(between(whileMounted(trace), firstAction), "violation");
      const undeclared = violations.filter(
        (violation) =>
          !isKeyword(violation.blocked) &&
          !isDeclared(scenario.setting.domains, violation.directive, violation.blocked) &&
          matters(violation, trace),
      );
      const faults = [
        ...distinct(undeclared, ({ directive, blocked }) => directive + originOf(blocked)).map((violation) =>
          faultOf(violation, trace, evidence),
        ),
        ...(await keywordFaults(evidence, scenario, violations)),
      ];
      if (faults.length > 0) return failIfAny(faults);
    }
    return pass();
  },
};

function originOf(blocked: string): string {
  return URL.canParse(blocked) ? new URL(blocked).origin : blocked;
}

/** Whether the violation costs the user anything. Those that sandbox/assets reports do not count here. */
function matters({ directive: exact, blocked }: Violation, trace: Trace): boolean {
  const directive = baseDirective(exact);
  const relative = blocked.startsWith("/");
  if (!relative && !URL.canParse(blocked)) return false;
  const pictures = eventsOf(trace, "picture").map(({ picture }) => picture);
  switch (directive) {
    case "script-src":
    case "worker-src":
    case "style-src":
    case "base-uri":
      // Real hosts allow a base on their own origin.
      return !relative;
    case "font-src":
      // The browser checks each @font-face against the policy, even one that no text uses.
      return pictures.some(({ failedFonts }) => failedFonts?.length !== 0);
    case "img-src": {
      const loads = eventsOf(trace, "load-failure").filter(({ url }) => url === excerpt(blocked, 500));
      const shown = pictures.some(({ nodes }) => nodes.some(({ looks }) => looks.includes(blocked)));
      return shown || loads.length === 0 || loads.some(({ unused }) => !unused);
    }
    default:
      // Hints such as prefetch change nothing.
      return directive === "object-src" || domainListFor(directive) !== undefined;
  }
}

function faultOf(event: Violation, trace: Trace, { view, host }: Evidence): Fault {
  const { blocked } = event;
  const directive = baseDirective(event.directive);
  const list = domainListFor(directive);
  const relative = blocked.startsWith("/");

  let advice = `Add "${originOf(blocked)}" to _meta.ui.csp.${list} on the resource.`;
  if (relative)
    advice = "No _meta.ui.csp entry can fix that: a View is one document, so inline it or use a full URL.";
  if (list && host.ignoredDomainLists.includes(list))
    advice = `No entry can fix that: this host ignores ${list}.`;
  else if (isDeclared(view.meta.csp, directive, blocked))
    advice =
      "This host ignores the _meta.ui in resources/list. Repeat it on the content item that resources/read returns.";
  if (!list) advice = "No _meta.ui.csp entry can allow <object> or <embed>.";

  const mayComeFromOurData = relative || /\bexample\.com\b/.test(blocked);
  return {
    message: `The content security policy blocks ${excerpt(blocked)} (${directive}). ${advice}`,
    trace,
    event,
    needs: mayComeFromOurData && !view.html.includes(blocked) ? REAL_DATA : [],
  };
}
