import { fileNameFor } from "../../recording/recording";
import { shellWord } from "../../report/shell";
import type { SharedSetup } from "../state/setup";

/** Without `--no-install`, npx would download whichever package has this name. */
const CHECK = "npx --no-install viewlab check";

/** The command that checks the same set-up. Placeholders stand for what the page does not know or must not reveal. */
export function ciCommand({ source, choices }: SharedSetup, host: string): string {
  const headerNames = (source?.kind === "url" && source.headerNames) || [];
  const options = {
    "--tool": choices.tool,
    "--args": choices.arguments && JSON.stringify(choices.arguments),
    "--result": choices.result && JSON.stringify(choices.result),
    "--recording": choices.recording && fileNameFor(choices.recording.calls[0]?.name ?? ""),
    "--host": host === "spec" ? undefined : host,
  };
  const flags = [
    ...Object.entries(options).flatMap(([flag, value]) => (value === undefined ? [] : [flag, value])),
    ...headerNames.flatMap((name) => ["--header", `${name}: …`]),
  ].map(shellWord);
  return [CHECK, ...(source ? [shellWord(targetOf(source)), ...flags] : [...flags, "-- YOUR SERVER"])].join(
    " ",
  );
}

function targetOf(source: NonNullable<SharedSetup["source"]>): string {
  if (source.kind === "html") return source.name.replace(/^-/, "./-");
  return source.kind === "url" ? source.url : `example:${source.name}`;
}
