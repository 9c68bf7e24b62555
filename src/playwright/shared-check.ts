import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { TestInfo } from "@playwright/test";
import { writeAtomically } from "../files/files";
import type { Checked } from "./conformance";

/**
 * A suite's tests run back to back. A longer gap means a new run in UI mode, which does not clear the output folder.
 */
const MAX_GAP_MS = 30_000;

/**
 * Runs one check for all the tests of a suite, which run in order. The result is kept on disk, because Playwright
 * replaces the worker after every failure. Each retry shares a new check.
 */
export async function sharedCheck(
  position: number,
  testInfo: TestInfo,
  check: () => Promise<Checked>,
): Promise<Checked> {
  const { project, titlePath, retry, repeatEachIndex } = testInfo;
  const key = JSON.stringify([project.name, titlePath.slice(0, -1), retry, repeatEachIndex]);
  const folder = join(
    project.outputDir,
    ".viewlab",
    createHash("sha256").update(key).digest("hex").slice(0, 16),
  );
  const [checkFile, readerFile] = [join(folder, "check.json"), join(folder, "last-reader")];

  const readAt = statSync(readerFile, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const current = Date.now() - readAt < MAX_GAP_MS && Number(readFileSync(readerFile, "utf8")) < position;
  if (!current) await writeAtomically(checkFile, JSON.stringify(await check()));
  await writeAtomically(readerFile, String(position));
  return JSON.parse(readFileSync(checkFile, "utf8"));
}
