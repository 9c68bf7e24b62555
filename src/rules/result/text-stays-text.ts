import { excerpt } from "../../recording/json";
import { mapStrings } from "../../scenarios/alterations";
import { evenly } from "../../scenarios/shapes";
import { partial, wait, type Data } from "../../scenarios/steps";
import { eventsOf, pictureOf } from "../../trace/queries";
import { deliveredResult } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { newError } from "../symptoms";
import { failAt, inapplicable, pass, unknown, worst, type Verdict } from "../verdict";

const MAX_PLACES = 200;
const MAX_SINGLE_TRIES = 5;
/** The handler logs a product, so that a View which logs the text itself is not mistaken for it. */
const PROOF = /^1337 (\d+) ?(\S*)/;

function markup(place: number): string {
  return ` "'><img src=data:, onerror=console.warn(7*191,${place},parentNode?.localName)>`;
}

export const textStaysText: Rule = {
  id: "result/text-stays-text",
  level: "warning",
  summary: "Markup in the data is shown as text, and never runs.",
  needs: "result",
  async judge(evidence) {
    const shown =
      pictureOf(await evidence.traceOf(evidence.suite.baseline), "final")
        ?.nodes.map(({ text }) => text)
        .join("\n")
        .toLowerCase() ?? "";
    const choices =
      JSON.stringify(evidence.tool.inputSchema)
        .match(/"enum":\[.*?\]/g)
        ?.join() ?? "";
    // Changing an id or an enum would only keep the View from drawing.
    const isProse = (text: string): boolean =>
      !choices.includes(JSON.stringify(text)) &&
      (/\S\s+\S/.test(text) || (text.length > 1 && shown.includes(text.toLowerCase())));

    const data: Data = { arguments: evidence.arguments, result: (await deliveredResult(evidence))?.result };
    const paths: string[] = [];
    plant(data, (text, path) => {
      if (paths.length < MAX_PLACES && isProse(text)) paths.push(path);
      return false;
    });
    if (paths.length === 0) return inapplicable("Its data holds no free text.");

    const all = await tryMarkup(evidence, data, paths, "markup");
    if (all.outcome !== "unknown") return all;
    // One string has made it throw, which hides what it does with the others.
    const singles: Verdict[] = [];
    for (const [index, path] of evenly(paths, MAX_SINGLE_TRIES).entries())
      singles.push(await tryMarkup(evidence, data, [path], `markup-${index + 1}`));
    const conclusive = singles.filter(({ outcome }) => outcome !== "unknown");
    return conclusive.length > 0 ? worst(conclusive) : all;
  },
};

/** Appends to each string whatever `suffixFor` gives for it. The result's own structure stays as it is. */
function plant(
  { arguments: input, result }: Data,
  suffixFor: (text: string, path: string) => string | false,
): Data {
  const change = (text: string, path: string): string => text + (suffixFor(text, path) || "");
  return {
    arguments: mapStrings(input, change, "arguments"),
    result: result && {
      ...result,
      content: result.content.map((block, index) =>
        block.type === "text"
          ? { ...block, text: mapStrings(block.text, change, `content[${index}]`) }
          : block,
      ),
      structuredContent: mapStrings(result.structuredContent, change, "structuredContent"),
      _meta: mapStrings(result._meta, change, "_meta"),
    },
  };
}

/** `unknown` if the markup made the View throw. */
async function tryMarkup(evidence: Evidence, data: Data, paths: string[], name: string): Promise<Verdict> {
  const planted = plant(data, (_text, path) => paths.includes(path) && markup(paths.indexOf(path)));
  const lead = evidence.host.partials ? [partial(planted.arguments ?? {}), wait(1000)] : [];
  const trace = await evidence.traceOf({ ...evidence.suite.showing(name, planted, lead), reach: "nothing" });
  for (const event of eventsOf(trace, "console")) {
    const [, place, parent] = PROOF.exec(event.text) ?? [];
    if (place === undefined) continue;
    const where = parent && parent !== "nothing" ? ` inside <${parent}>` : "";
    return failAt(
      trace,
      event,
      `Markup in ${excerpt(paths[Number(place)])} became a live element${where}, and its handler ran. Set textContent, not innerHTML, or sanitize.`,
      [],
    );
  }
  return newError(trace, await evidence.traceOf(evidence.suite.baseline))
    ? unknown("It throws on any text with markup, and so never shows it.")
    : pass();
}
