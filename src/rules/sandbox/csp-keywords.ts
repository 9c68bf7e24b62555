import { baseDirective, isKeyword, type Allowance, type Keyword } from "../../profiles/csp";
import type { Scenario } from "../../scenarios/scenario";
import { relaxed } from "../../scenarios/variants";
import { between, eventsOf, haltOf, pictureEvent, pictureOf } from "../../trace/queries";
import type { EventOf, Trace } from "../../trace/trace";
import { distinct } from "../../values/lists";
import { settledDiff } from "../comparison";
import type { Evidence } from "../rule";
import { describeError, errorsOf } from "../thrown";
import { MissingEvidence, type Fault } from "../verdict";

const NAMES: Record<Keyword, string> = {
  eval: "eval or new Function",
  "wasm-eval": "WebAssembly",
  blob: "a blob: URL",
  data: "a data: URL",
};

/**
 * Libraries often try eval and fall back, so such a violation is a fault only if the scenario comes out differently
 * under a policy that allows it.
 */
export async function keywordFaults(
  evidence: Evidence,
  scenario: Scenario,
  violations: EventOf<"violation">[],
): Promise<Fault[]> {
  const all = violations.flatMap(({ directive, blocked }) =>
    isKeyword(blocked) ? { directive: baseDirective(directive), keyword: blocked } : [],
  );
  const allowances = distinct(all, describe);
  if (allowances.length === 0) return [];

  const changes = await changesWhenAllowing(evidence, scenario, allowances);
  if (changes.length === 0) {
    // With the keyword allowed, the View may run into a feature that Viewlab's sandbox lacks. That would hide the
    // difference, so the outcome is then `unknown`.
    const codeDeparturesIn = async (played: Scenario): Promise<string[]> =>
      eventsOf(await evidence.attempt(played), "departure").flatMap(({ affects, text }) =>
        affects.includes("code") ? text : [],
      );
    const known = await codeDeparturesIn(scenario);
    const unsupported = (await codeDeparturesIn(relaxed(scenario, allowances))).find(
      (text) => !known.includes(text),
    );
    if (unsupported) throw new MissingEvidence({ message: unsupported });
    return [];
  }

  const culprits: Allowance[] = [];
  for (const allowance of allowances) {
    if ((await changesWhenAllowing(evidence, scenario, [allowance])).length > 0) culprits.push(allowance);
  }
  const needed = culprits.length > 0 ? culprits : allowances.filter(({ keyword }) => keyword !== "eval");
  const event = violations.findLast(({ blocked }) => needed.some(({ keyword }) => keyword === blocked));
  const message =
    `It needs ${needed.map(describe).join(" and ")}, which the content security policy blocks. ` +
    "No _meta.ui.csp entry can allow that, so the View must do without. When it is blocked (-) and allowed (+):";
  return [
    { message: [message, ...changes].join("\n"), trace: await evidence.attempt(scenario), event, needs: [] },
  ];
}

function describe({ directive, keyword }: Allowance): string {
  return `${NAMES[keyword]} (${directive})`;
}

async function changesWhenAllowing(
  evidence: Evidence,
  scenario: Scenario,
  allowances: Allowance[],
): Promise<string[]> {
  const strict = await evidence.attempt(scenario);
  const lenient = await evidence.attempt(relaxed(scenario, allowances));
  const stopped = haltOf(strict);
  if (!pictureOf(lenient, "final") || (!pictureOf(strict, "final") && !stopped)) return [];
  if (stopped && !pictureOf(strict, "final")) return [`- ${stopped.text}`];

  const errors = (trace: Trace): string[] =>
    errorsOf(between(trace, undefined, pictureEvent(trace, "later"))).map(describeError);
  const fonts = (trace: Trace): string[] => pictureOf(trace, "final")?.fonts ?? [];
  return [
    ...errors(strict)
      .filter((error) => !errors(lenient).includes(error))
      .map((error) => `- throws ${error}`),
    ...fonts(lenient)
      .filter((font) => !fonts(strict).includes(font))
      .map((font) => `+ the font ${font}`),
    ...(await settledDiff(evidence, scenario, lenient)),
  ];
}
