// Tells the text that a View was given as data apart from the text that the View itself contains.
import { mapStrings } from "../scenarios/alterations";
import type { Picture } from "../trace/picture";
import { methodOf, paramsOf, sentBy, type MessageEvent } from "../trace/queries";
import type { Trace } from "../trace/trace";
import { dig } from "../values/json";

/** Shorter strings turn up in any text by chance. */
const MIN_DISTINCTIVE_LENGTH = 4;
/** Limits how many strings are searched for, so that a large result stays cheap to check. */
const MAX_SEARCHED_STRINGS = 500;
const DATA_METHOD = /^ui\/notifications\/tool-(input|input-partial|result)$/;

/** The strings in the arguments, the result and the answers to the View's own calls, in lower case. */
function stringsGivenIn(trace: Trace): string[] {
  const dataOf = (event: MessageEvent): unknown => {
    const given = DATA_METHOD.test(methodOf(event) ?? "") ? paramsOf(event) : dig(event.message, "result");
    return ["arguments", "content", "structuredContent", "contents", "_meta"].map((key) => dig(given, key));
  };
  const strings = new Set<string>();
  const collect = (text: string, path: string): string => {
    if (!path.endsWith("].type") || text !== "text") strings.add(text.toLowerCase());
    return text;
  };
  for (const event of sentBy(trace, "host")) if (event.to === "view") mapStrings(dataOf(event), collect, "");
  return [...strings];
}

/** Returns a function that tells whether a word occurs in the data that the View was given. */
export function dataMatcher(trace: Trace): (word: string) => boolean {
  let strings: string[] | undefined;
  return (word) => (strings ??= stringsGivenIn(trace)).some((text) => text.includes(word.toLowerCase()));
}

/** Whether a picture shows a string of the data that an earlier one does not. */
export function showsData(trace: Trace, picture: Picture, before?: Picture): boolean {
  const [now = "", earlier = ""] = [picture, before].map((each) =>
    each?.nodes.map(({ text }) => text.toLowerCase()).join("\n"),
  );
  return stringsGivenIn(trace)
    .filter((text) => text.length >= MIN_DISTINCTIVE_LENGTH)
    .slice(0, MAX_SEARCHED_STRINGS)
    .some((text) => now.includes(text) && !earlier.includes(text));
}
