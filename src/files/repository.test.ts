import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "./folder.fixture";
import { Repository } from "./repository";

const [WANTED, OTHER] = ["\r\n  draw(rows);\r\n", "\nother();\n"];
const code = { before: "…raw(", after: "rows);" };

test.each([
  ["the file that has the code", { "a/src/app.ts": OTHER, "b/src/app.ts": WANTED }, {}, "b/src/app.ts"],
  ["the path that ends most alike", { "a/old/app.ts": WANTED, "b/src/app.ts": WANTED }, {}, "b/src/app.ts"],
  ["the nearest of two copies", { "a/src/app.ts": WANTED, "b/src/app.ts": WANTED }, {}, "a/src/app.ts"],
  ["neither of two that are as near", { "b/src/app.ts": WANTED, "c/src/app.ts": WANTED }, {}, undefined],
  ["no file that has changed since the build", { "src/app.ts": OTHER }, {}, undefined],
  ["no installed package", { "node_modules/x/src/app.ts": WANTED }, {}, undefined],
  ["no namesake of a package's file", { "app.ts": WANTED }, { file: "node_modules/x/app.ts" }, undefined],
  [
    "the end of an absolute path",
    { "b/app.ts": OTHER },
    { file: "/ci/b/app.ts", code: undefined },
    "b/app.ts",
  ],
  ["no mere namesake, without the code", { "b/app.ts": WANTED }, { code: undefined }, undefined],
])("it finds %s", (_what, files, place, path) => {
  const root = folderWith(files);
  expect(new Repository(root).find({ file: "src/app.ts", line: 2, code, ...place }, join(root, "a"))).toBe(
    path,
  );
});
