import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AWKWARD_SOURCES } from "./awkward-sources.fixture";
import { draw } from "./engine";
import { healSource } from "./heal-source";

const RECORDINGS = {
  flowchart: ["flowchart", "long"],
  sequence: ["sequence", "japanese"],
  class: ["class"],
  state: ["state"],
  er: ["entity-relationship"],
  gantt: ["gantt"],
  pie: ["pie"],
  mindmap: ["mindmap"],
};
/** Finds where the first line that draws something ends. It does not use the healer, which is what is being tested. */
const FIRST_STATEMENT = {
  flowchart: /flowchart .*\n(\s*subgraph.*\n)?.*\n/,
  sequence: /(participant|actor) .*\n/,
  class: /\bclass .*\n/,
  state: /-->.*\n/,
  er: /--.*\n/,
  gantt: /:.*\dd\n/,
  pie: /" :.*\n/,
  mindmap: /root.*\n/,
};

const recordedSource = (name) =>
  JSON.parse(readFileSync(`recordings/mermaid/${name}.json`, "utf8")).calls[0].arguments.code;

/** A stream can pause at any character, so every one of them ends a partial. */
function partialsOf(source, firstStatement) {
  const { index, 0: statement } = firstStatement.exec(source);
  const first = index + statement.length;
  return Array.from({ length: source.length - first + 1 }, (_, more) => source.slice(0, first + more));
}

async function drawableShare(sources) {
  const drawable = new Set();
  for (const source of new Set(sources))
    if ((await draw(source)).drawing?.empty === false) drawable.add(source);
  return sources.filter((source) => drawable.has(source)).length / sources.length;
}

test.for(Object.keys(RECORDINGS))(
  "%s: at least 95 in 100 partials are drawable",
  { timeout: 30_000 },
  async (type, { annotate }) => {
    const shares = [];
    for (const source of [...RECORDINGS[type].map(recordedSource), AWKWARD_SOURCES[type]]) {
      expect((await draw(source)).problem).toBeUndefined();
      const partials = partialsOf(source, FIRST_STATEMENT[type]);
      const share = await drawableShare(partials.map(healSource));
      shares.push(`${(share * 100).toFixed(1)}% of ${partials.length}`);
      expect(share, source).toBeGreaterThanOrEqual(0.95);
      // A healer that held back the whole source would also be drawable. So once a line has ended, none may be missing.
      expect(healSource(`${source}\n`)).toBe(source);
    }
    await annotate(shares.join(", "));
  },
);
