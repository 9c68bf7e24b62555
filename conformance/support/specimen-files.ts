import { readdirSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { BROWSER } from "./viewlab";

/**
 * A broken specimen is named for its rule: `partials/no-errors.html`, or with a variant, `no-errors.sdk.ts`.
 * Its opening comment, or for a server its JSON, says what to `Expect` in the finding, and may give `Options` and
 * an `Outcome`. A sound one lists the rules whose faults it `Resembles`. Where a browser really differs, a
 * field such as `Outcome in webkit` takes the plain one's place, and `Not in` names a browser to leave out.
 */
export function specimensIn(folder) {
  const root = `conformance/specimens/${folder}`;
  return readdirSync(root, { recursive: true })
    .filter(extname)
    .sort()
    .map((name) => {
      const source = readFileSync(`${root}/${name}`, "utf8");
      const field = (key) => plainField(`${key} in ${BROWSER}`) ?? plainField(key);
      const plainField = (key) =>
        name.endsWith(".json")
          ? JSON.parse(source)[key.toLowerCase()]
          : new RegExp(`${key}: (.*)`).exec(source)?.[1];
      return {
        name,
        path: `${root}/${name}`,
        rule: name.split(".")[0],
        expected: field("Expect"),
        outcome: field("Outcome") ?? "fail",
        options: field("Options")?.split(" ") ?? [],
        resembles: field("Resembles")?.split(", ") ?? [],
        notIn: field("Not in"),
      };
    })
    .filter(({ notIn }) => notIn !== BROWSER);
}
