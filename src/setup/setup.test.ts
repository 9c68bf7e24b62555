import { join } from "node:path";
import { expect, test } from "vitest";
import { asWindowsSavesIt, folderWith } from "../files/folder.fixture";
import { withLevels } from "../report/levels";
import { reportWith, result } from "../report/report.fixture";
import { scopeOf } from "./baseline-file";
import { readSetup } from "./setup";

const app = { example: "mermaid" };

function setupOf(config, options, files) {
  const folder = folderWith({ "viewlab.config.json": config, ...files });
  return readSetup({ words: [], config: join(folder, "viewlab.config.json"), ...options });
}

test("a TypeScript config is read as Windows saves it, and its paths count from its folder", async () => {
  const folder = folderWith({
    "viewlab.config.ts": asWindowsSavesIt(`import { defineConfig, type Config } from "mcp-viewlab";
      import { city } from "./data/city";
      const hosts: Config["hosts"] = ["claude", "data/host.json"];
      const cases = [{ tool: "show", args: { city } }, { args: "data/args.json", result: { content: [] } }];
      export default defineConfig({ hosts, targets: { app: { html: "data/view.html", cases } } });`),
    "data/city.ts": 'export const city: string = "Tromsø";',
    "data/args.json": asWindowsSavesIt('{"city":"Oslo"}'),
    "data/host.json": { version: 1, id: "own", facts: {} },
    "data/view.html": "<p>",
  });
  const { tasks } = await readSetup({ words: [], config: join(folder, "viewlab.config.ts") });
  expect(tasks[0].job).toMatchObject({
    target: { html: "<p>" },
    hosts: [{ id: "claude" }, { id: "own" }],
    choices: {
      tool: "show",
      cases: [{ arguments: { city: "Tromsø" } }, { arguments: { city: "Oslo" }, result: { content: [] } }],
    },
  });
}, 20_000);

test("consent belongs to its target, and passes to no other", async () => {
  const config = {
    targets: { one: { ...app, allowCalls: ["save"] }, two: { ...app, allowCalls: true }, three: app },
  };
  const allowed = async (options) =>
    (await setupOf(config, options)).tasks.map(({ allows }) => ["save", "delete"].filter(allows).join());
  expect(await allowed()).toEqual(["save", "save,delete", ""]);
  expect(await allowed({ words: ["example:mermaid"] })).toEqual([""]);
  expect(await allowed({ words: ["one"], allowCall: ["delete"] })).toEqual(["save,delete"]);
});

test("a rule's level beats its family's, and --rule beats off", async () => {
  const rules = { size: "off", "size/settles": "note", context: "warning" };
  const running = async (rule) => (await setupOf({ targets: { app }, rules }, { rule })).tasks[0].job.rules;
  expect(await running(["size"])).toEqual(["size/settles"]);
  expect(await running(["size/shrinks"])).toEqual(["size/shrinks"]);
  const { results } = withLevels(
    reportWith(["size/settles", "size/shrinks", "context/theme"].map((id) => result(id, "fail"))),
    rules,
  );
  expect(results.map(({ level }) => level)).toEqual(["note", "error", "warning"]);
});

test("options put baseline entries out of scope, and the config does not", async () => {
  const entries = {
    own: {},
    goneTarget: { target: "gone" },
    otherHost: { host: "claude" },
    otherRule: { rule: "size/shrinks" },
    otherTool: { tool: "b" },
  };
  const inScope = async (options) => {
    const scope = scopeOf({ words: [], ...options }, await setupOf({ targets: { app } }, options), {
      path: "b.json",
    });
    return Object.keys(entries).filter((name) =>
      scope.includes({ target: "app", tool: "a", rule: "size/settles", host: "spec", ...entries[name] }),
    );
  };
  expect(await inScope({})).toEqual(Object.keys(entries));
  expect(await inScope({ words: ["app"], tool: "a", rule: ["size/settles"], host: ["spec"] })).toEqual([
    "own",
  ]);
  expect(await inScope({ words: ["example:mermaid"] })).toEqual([]);
});

test.each([
  ["{ targets: 1 }", "This is not JSON: invalid symbol at line 1, column 3."],
  [[], "A config is an object"],
  [{ version: 2 }, "version: This Viewlab reads only version 1."],
  [{ host: [] }, 'There is no key "host". The keys here are: version, targets, hosts,'],
  [{ allowCalls: true }, "Put allowCalls in a target."],
  [{ targets: [app] }, "targets: Give each target a name"],
  [{ targets: { app: { ...app, html: "a.html" } } }, "targets.app: Give exactly one of: command, url,"],
  [{ targets: { app: { command: "node a.js" } } }, 'targets.app.command: Give a list, such as ["node"'],
  [{ targets: { app: { command: ["node"], cwd: "gone" } } }, "There is no folder"],
  [{ targets: { app: { url: "localhost:3000" } } }, "targets.app: The target is not a valid URL."],
  [
    { targets: { app: { ...app, cases: [{ arguments: {} }] } } },
    'targets.app.cases[0]: There is no key "arguments"',
  ],
  [
    { targets: { app: { ...app, cases: [{}, { args: "gone.json" }] } } },
    /targets.app: cases\[1\]: args: .*gone.json: There is no such file/,
  ],
  [{ targets: { app: { ...app, cases: [{ result: { total: 1 } }] } } }, "result: This is not a tool result"],
  [{ targets: { app: { ...app, webServer: { command: "vite" } } } }, "webServer: Give a url or a port"],
  [
    { targets: { app: { ...app, webServer: [{ command: ["vite"], port: 1 }] } } },
    "webServer[0].command: Give a text",
  ],
  [
    { targets: { app: { ...app, webServer: { command: "vite", url: "localhost:1" } } } },
    "Give a whole address",
  ],
  [
    { targets: { app: { ...app, webServer: { command: "vite", url: "http://localhost", port: 1 } } } },
    "not both",
  ],
  [
    { targets: { app: { ...app, webServer: { command: "vite", port: 1, cwd: "gone" } } } },
    "There is no folder",
  ],
  [{ rules: { sizes: "off" } }, "rules.sizes: There is no such rule or family"],
  [{ rules: { size: "warn" } }, '"error"|"warning"|"note"|"off"'],
  [{ handlers: [{}] }, "handlers[0]: This is not an msw request handler."],
  [{ strict: 1, offline: 1 }, "There are 2 faults."],
  [{}, "Name a target"],
])("%j is refused", (config, message) => expect(setupOf(config)).rejects.toThrow(message));

test("what would check nothing, or send a header astray, is refused", async () => {
  await expect(setupOf({ targets: { app }, rules: { size: "off" } }, { rule: ["size"] })).rejects.toThrow(
    "turns off every rule",
  );
  await expect(setupOf({ targets: { app, other: app } }, { header: ["A: b"] })).rejects.toThrow(
    "apply to a single target",
  );
  await expect(setupOf({ targets: { app } }, { words: ["ap"] })).rejects.toThrow(
    "Name one of: app | view.html",
  );
});

const inWindows1252 = (text) => Buffer.from(text, "latin1");
const streamOf = (text) =>
  JSON.stringify({ choices: [{ message: { tool_calls: [{ function: { name: "a", arguments: text } }] } }] });
const withCase = (given) => ({ targets: { app: { ...app, cases: [given] } } });

test.each([
  ["viewlab.config.json", {}, '{"ignore":["Tromsø"]}'],
  ["args.json", withCase({ args: "args.json" }), '{"city":"Tromsø"}'],
  ["result.json", withCase({ result: "result.json" }), '{"structuredContent":{"city":"Tromsø"}}'],
  ["stream.json", withCase({ recording: "stream.json" }), streamOf('{"city":"Tromsø"}')],
  ["host.json", { targets: { app }, hosts: ["host.json"] }, '{"version":1,"id":"ø","facts":{}}'],
  ["view.html", { targets: { app: { html: "view.html" } } }, "<p>Tromsø"],
])("%s in Windows-1252 is refused by name", (name, config, text) =>
  expect(setupOf(config, {}, { [name]: inWindows1252(text) })).rejects.toThrow(
    `${name}: This is not valid UTF-8 text.`,
  ),
);

test("arguments, results, cases and profiles may have comments and trailing commas", async () => {
  const cases = [{ args: "args.json", result: "result.json" }, "case.json"];
  const { tasks } = await setupOf(
    { targets: { app: { ...app, cases } }, hosts: ["host.json"] },
    {},
    {
      "args.json": '{ "a": 1, } // It\'s "ours',
      "result.json": '{ "content": [], /* None. */ }',
      "case.json": '{ "version": 1, "args": { "b": 2, }, }',
      "host.json": '{ "version": 1, "id": "own", "facts": {}, }',
    },
  );
  expect(tasks[0].job).toMatchObject({
    hosts: [{ id: "own" }],
    choices: { cases: [{ arguments: { a: 1 }, result: { content: [] } }, { arguments: { b: 2 } }] },
  });
});

test.each([
  [{ args: "in.json" }, '{\n"a": oops }', "in.json: This is not JSON: invalid symbol at line 2"],
  [{ args: "in.json" }, '{"id":9007199254740993}', "in.json: The number at line 1, column 7 is too large"],
  [{ recording: "in.json" }, streamOf('{"id":9007199254740993}'), "in.json: The arguments of a hold a whole"],
])("a fault in the file of %j is told with its place", (given, text, message) =>
  expect(setupOf(withCase(given), {}, { "in.json": text })).rejects.toThrow(message),
);
