import type { CallToolResult } from "@modelcontextprotocol/client";
import { mapStrings } from "../../scenarios/alterations";
import { evenly } from "../../scenarios/shapes";
import { partial, wait, type Data } from "../../scenarios/steps";
import { eventsOf } from "../../trace/queries";
import { isPlaceholder } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { distinct } from "../../values/lists";
import { answersIn, pictureIn, resultIn } from "../evidence";
import type { Evidence, Rule } from "../rule";
import { newError } from "../symptoms";
import { failIfAny, inapplicable, pass, unknown, type Fault, type Verdict } from "../verdict";

const MAX_PLACES = 200;
const MAX_SINGLE_TRIES = 5;
/**
 * Matches the error that proves that an injected handler ran. The handler is an undefined name, so running it
 * throws. The name has no letters, so that it survives a View that changes the case of its text.
 */
const PROOF = /^ReferenceError.*\b_1337_(\d+)\b/;
const ADVICE =
  "Use textContent and setAttribute, or escape every string that goes into HTML, attributes included.";

interface AllData extends Data {
  /** What the View's own calls returned, by tool. */
  answers: Record<string, CallToolResult>;
}

function markup(place: number): string {
  return ` "'><img src=data:,${place} onerror=_1337_${place}>`;
}

export const textStaysText: Rule = {
  id: "result/text-stays-text",
  level: "warning",
  summary: "Markup in the data is shown as text, and never runs.",
  needs: ["code", "result"],
  async judge(evidence) {
    const usual = await evidence.traceOf(evidence.suite.baseline);
    const shown = pictureIn(usual, "final")
      .picture.nodes.map(({ text }) => text)
      .join("\n")
      .toLowerCase();
    const choices =
      JSON.stringify(evidence.tool.inputSchema)
        .match(/"enum":\[.*?\]/g)
        ?.join() ?? "";
    // Changing an id or an enum would only keep the View from drawing.
    const isProse = (text: string): boolean =>
      !choices.includes(JSON.stringify(text)) &&
      (/\S\s+\S/.test(text) || (text.length > 1 && shown.includes(text.toLowerCase())));

    const result = resultIn(usual);
    const data: AllData = {
      arguments: evidence.arguments,
      result,
      answers: answersIn(usual),
    };
    const found: string[] = [];
    withSuffixes(data, (text, path) => {
      if (isProse(text)) found.push(path);
      return false;
    });
    // One string of each field comes first, so that a long list cannot use up the limit.
    const fields = distinct(found, (path) => path.replace(/\[\d+\]/g, "[]"));
    const paths = [...new Set([...fields, ...found])].slice(0, MAX_PLACES);
    if (paths.length === 0) return inapplicable("Its data holds no free text.");

    const all = await tryMarkup(evidence, data, paths, "markup");
    const ownData = !isPlaceholder(result) || paths.some((path) => path.startsWith("arguments"));
    if (all.outcome === "pass" && !ownData)
      return unknown("Its only text is Viewlab's placeholder. Give it --args or --result.");
    if (all.outcome !== "unknown") return all;
    // Some string made the View throw, which hides what it does with the others. So a few fields are tried one at a
    // time.
    const singles: Verdict[] = [];
    for (const [index, path] of evenly(fields, MAX_SINGLE_TRIES).entries())
      singles.push(await tryMarkup(evidence, data, [path], `markup-${index + 1}`));
    const having = (wanted: Verdict["outcome"]): Verdict | undefined =>
      singles.find(({ outcome }) => outcome === wanted);
    return having("fail") ?? having("pass") ?? all;
  },
};

/** Appends to each string whatever `suffixFor` gives for it. A result's own structure stays as it is. */
function withSuffixes(
  { arguments: input, result, answers }: AllData,
  suffixFor: (text: string, path: string) => string | false,
): AllData {
  const change = (text: string, path: string): string => text + (suffixFor(text, path) || "");
  const inResult = (whole: CallToolResult, prefix = ""): CallToolResult => ({
    ...whole,
    content: whole.content.map((block, index) =>
      block.type === "text"
        ? { ...block, text: mapStrings(block.text, change, `${prefix}content[${index}]`) }
        : block,
    ),
    structuredContent: mapStrings(whole.structuredContent, change, `${prefix}structuredContent`),
    _meta: mapStrings(whole._meta, change, `${prefix}_meta`),
  });
  return {
    arguments: mapStrings(input, change, "arguments"),
    result: result && inResult(result),
    answers: Object.fromEntries(
      Object.entries(answers).map(([name, answer]) => [name, inResult(answer, `${name}'s `)]),
    ),
  };
}

/**
 * Mounts the View with markup appended to the strings at `paths`. Gives `unknown` if the markup makes the View
 * throw.
 */
async function tryMarkup(evidence: Evidence, data: AllData, paths: string[], name: string): Promise<Verdict> {
  const planted = withSuffixes(data, (_text, path) => paths.includes(path) && markup(paths.indexOf(path)));
  const lead = evidence.host.partials ? [partial(planted.arguments ?? {}), wait(1000)] : [];
  const trace = await evidence.attempt({
    ...evidence.suite.showing(name, planted, lead),
    reach: "nothing",
    answers: planted.answers,
  });
  const faults = eventsOf(trace, "error").flatMap((event): Fault | [] => {
    const place = PROOF.exec(event.message)?.[1];
    if (place === undefined) return [];
    const field = excerpt(paths[Number(place)]);
    const message = `Markup in ${field} became a live element${parentOf(trace, place)}, and its handler ran. ${ADVICE}`;
    return { message, trace, event, needs: [] };
  });
  // The items of a list all have the same fault, so it is reported once.
  if (faults.length > 0)
    return failIfAny(distinct(faults, ({ message }) => message.replace(/\[\d+\]/g, "[]")));
  return newError(trace, await evidence.traceOf(evidence.suite.baseline))
    ? unknown(
        "It throws on any text with markup, so Viewlab cannot tell whether the markup would run. Make the View accept any text.",
      )
    : pass();
}

/** Names the element that holds the injected image, such as " inside <p>", if a picture shows that image. */
function parentOf(trace: Trace, place: string): string {
  const image = eventsOf(trace, "picture")
    .flatMap(({ picture }) => picture.nodes)
    .find(({ looks }) => looks.toLowerCase().split("; ").includes(`src: data:,${place}`));
  const parent = /(\w[\w-]*):\d+\/img:\d+$/.exec(image?.path ?? "")?.[1];
  return parent ? ` inside <${parent}>` : "";
}
