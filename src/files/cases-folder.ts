import { join } from "node:path";
import type { SavedRun } from "../judge/saved-run";
import { caseIn } from "../trace/saved-case";
import { writeAtomically } from "./files";
import { isInput } from "./input-files";
import { slug } from "./results-folder";

export const CASES_FOLDER = "viewlab-cases";
/** Matches the scenarios in which the View gets the call unaltered and the real server answers it. */
const UNALTERED = /^(plain|baseline|steps|clicks(-\d+)?)$/;

/** Saves as a case each call that reached the server and succeeded. Returns a message for the user. */
export async function saveCases({ tools }: SavedRun, beside: string, target?: string): Promise<string> {
  const folder = target === undefined ? CASES_FOLDER : `${CASES_FOLDER}/${slug(target)}`;
  const names = new Set<string>();
  const inputs: string[] = [];
  for (const { tool, calls } of tools) {
    for (const { traces, caseName, steps, result } of calls) {
      const unaltered = Object.values(traces).filter(({ scenario }) => UNALTERED.test(scenario));
      const saved = result === undefined && caseIn(unaltered, tool.name);
      if (!saved) continue;
      const stem = [tool.name, caseName].flatMap((part) => (part ? slug(part) : [])).join(".");
      let name = stem;
      for (let count = 2; names.has(name); count++) name = `${stem}.${count}`;
      const path = join(beside, folder, `${name}.json`);
      if (isInput(path)) {
        inputs.push(`${path} is an input of this run, and was left as it is.`);
        continue;
      }
      names.add(name);
      // Steps are left out if any of them types text, because that text may be a password.
      const kept = {
        ...saved,
        name: caseName,
        steps: steps?.some((step) => step.do === "fill") ? undefined : steps,
      };
      await writeAtomically(path, `${JSON.stringify(kept, null, 2)}\n`);
    }
  }
  if (names.size === 0)
    return inputs.join("\n") || "No case was saved, since no call reached a server and succeeded.";
  const summary = `Saved ${names.size} ${names.size === 1 ? "case" : "cases"}. They hold the server's data, so read them before you commit them. To use them, give the config's target cases: ["${folder}"]`;
  return [...inputs, summary].join("\n");
}
