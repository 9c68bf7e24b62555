import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "./folder.fixture";
import { ResultsFolder } from "./results-folder";

async function untrackedAfterRun(folder, output) {
  const git = (...args) => String(execFileSync("git", args, { cwd: folder, stdio: "pipe" }));
  git("init");
  const results = new ResultsFolder(join(folder, output));
  await results.saveRun({});
  const report = join(folder, output, "my [1].html");
  await results.prepareFor(report);
  writeFileSync(report, "");
  return git("ls-files", "--others", "--exclude-standard").split("\n").filter(Boolean);
}

test("git ignores a new folder of results", async () => {
  expect(await untrackedAfterRun(folderWith({}), "out")).toEqual([]);
});

test("in a folder that was there, git ignores the results and still sees the user's files", async () => {
  const folder = folderWith({ "out/old.trace.json": "", "out/notes.md": "" });
  expect(await untrackedAfterRun(folder, "out")).toEqual(["out/.gitignore", "out/notes.md"]);
});

test("the project's own .gitignore keeps its lines, and gains ours once", async () => {
  const folder = folderWith({ ".gitignore": "dist", "view.html": "" });
  await untrackedAfterRun(folder, ".");
  const once = readFileSync(join(folder, ".gitignore"), "utf8");
  expect(await untrackedAfterRun(folder, ".")).toEqual([".gitignore", "view.html"]);
  expect(readFileSync(join(folder, ".gitignore"), "utf8")).toBe(once);
  expect(once).toMatch(/^dist\n/);
});
