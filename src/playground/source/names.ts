import { EXAMPLES } from "../../apps/examples";
import type { ServedJob } from "../state/connection";
import { isWrittenHere, type Setup } from "../state/setup";

/** The name under which a list of apps shows a set-up. */
export function nameOf(setup: Setup, served?: ServedJob): string {
  const { source, id } = setup;
  const origin = id.startsWith("link:") ? " (from a link)" : isWrittenHere(setup) ? " (written here)" : "";
  switch (source?.kind) {
    case "example":
      return EXAMPLES[source.name].title + (origin || " (your input)");
    case "html":
      return source.name + origin;
    case "url":
      return source.url.replace(/^https?:\/\//, "") + origin;
    default:
      return `Your app${served?.job.target.kind === "html" ? `: ${served.job.target.name}` : ""}`;
  }
}

/** Makes a file name for a View from its title, and adds a number if that name is taken. */
export function newViewName(html: string, taken: string[]): string {
  const title = /<title>([^<]*)<\/title>/i.exec(html)?.[1] ?? "";
  const stem =
    title
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-")
      .slice(0, 40) ?? "view";
  let name = `${stem}.html`;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}.html`;
  return name;
}
