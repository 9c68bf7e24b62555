import type { ExampleName } from "../apps/examples";
import type { Recording } from "../recording/recording";
import { loadRecording } from "../recording/saved";

const FOLDER = "../../recordings";
// Each recording is a separate chunk, which is fetched only when it is played.
const FILES = import.meta.glob<string>(["../../recordings/*/*.json", "!**/*.ir.json"], {
  query: "?raw",
  import: "default",
});

export function recordingNamesOf(example: ExampleName): string[] {
  const prefix = `${FOLDER}/${example}/`;
  return Object.keys(FILES)
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length, -".json".length));
}

export async function loadExampleRecording(example: ExampleName, name: string): Promise<Recording> {
  const load = FILES[`${FOLDER}/${example}/${name}.json`];
  if (!load) throw new Error(`example:${example} has no recording "${name}".`);
  return loadRecording(JSON.parse(await load()));
}
