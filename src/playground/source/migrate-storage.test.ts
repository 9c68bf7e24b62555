import { expect, test } from "vitest";
import { migrated } from "./migrate-storage";

const host = { profile: "claude", width: 400 };
const choices = { tool: "show", arguments: { a: 1 }, result: { content: [] } };
const draft = (html) => ({ version: 1, name: "view.html", html, editedAt: 5 });

test("every draft becomes a set-up, and the last one gets its input and host", () => {
  const source = { kind: "html", name: "view.html", html: "played" };
  const { setups, page } = migrated({
    job: { source, choices, draft: "b" },
    host,
    drafts: [
      ["a", draft("other")],
      ["b", draft("typed since")],
    ],
  });
  expect(setups.map(({ setup }) => setup)).toEqual([
    { version: 1, id: "written:a", source: { ...source, html: "other" }, choices: {} },
    { version: 1, id: "written:b", source: { ...source, html: "typed since" }, choices, host },
  ]);
  expect(page).toEqual({ version: 1, id: "written:b", host });
});

test.each([
  [{ source: { kind: "example", name: "mermaid", recording: "pie" } }, "input:mermaid", undefined],
  [{ source: { kind: "example", name: "mermaid" }, run: 7 }, "input:mermaid", undefined],
  [{ source: { kind: "url", url: "http://localhost:1/mcp" } }, "url:http://localhost:1/mcp", undefined],
  [{ source: { kind: "html", name: "a.html", html: "<p>" } }, "html:a.html", undefined],
  [{ source: { kind: "html", name: "a.html", html: "<p>" }, draft: "gone" }, "written:gone", undefined],
  [{ run: 7 }, "command:", 7],
])("the last job %j stays whole", (job, id, run) => {
  const { setups, page } = migrated({ job: { ...job, choices }, host, drafts: [] });
  expect(setups.map(({ setup }) => setup)).toEqual([
    { version: 1, id, source: job.source ?? { kind: "command" }, choices, host, run },
  ]);
  expect(page).toEqual({ version: 1, id, run: job.run, host });
});
