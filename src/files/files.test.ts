import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeAtomically } from "./files";
import { folderWith } from "./folder.fixture";

test.skipIf(process.platform === "win32")(
  "a link, a private file and a pipe stay what they are",
  async () => {
    const folder = folderWith({ private: "Old" });
    const [file, link, pipe] = ["private", "link", "pipe"].map((name) => join(folder, name));
    chmodSync(file, 0o600);
    symlinkSync(file, link);
    execFileSync("mkfifo", [pipe]);

    await writeAtomically(link, "New");
    const [piped] = await Promise.all([readFile(pipe, "utf8"), writeAtomically(pipe, "Piped")]);
    expect([readFileSync(file, "utf8"), piped]).toEqual(["New", "Piped"]);
    expect([
      lstatSync(file).mode & 0o777,
      lstatSync(link).isSymbolicLink(),
      lstatSync(pipe).isFIFO(),
    ]).toEqual([0o600, true, true]);
    expect(readdirSync(folder)).toEqual(["link", "pipe", "private"]);
  },
);

test("a write that fails leaves the old file, and no draft", async () => {
  const folder = folderWith({ report: "Old" });
  function* breakingOff() {
    yield "Half";
    throw Object.assign(new Error(), { code: "ENOSPC" });
  }
  await expect(writeAtomically(join(folder, "report"), breakingOff())).rejects.toThrow(
    "report: The disk is full.",
  );
  expect([readdirSync(folder), readFileSync(join(folder, "report"), "utf8")]).toEqual([["report"], "Old"]);
});
