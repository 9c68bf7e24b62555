import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { TestInfo } from "@playwright/test";
import { writeWhole } from "../files/files";
import type { Checked } from "./conformance";

/** A suite's tests follow closely on each other. A longer gap is a new run in UI mode, which clears no output. */
const MAX_GAP_MS = 30_000;

/**
 * One check for all the tests of a suite, which run in order. It is kept on disk, since Playwright replaces the
 * worker after every failure. Retries share a check of their own.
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
  if (!current) await writeWhole(checkFile, JSON.stringify(await check()));
  await writeWhole(readerFile, String(position));
  return JSON.parse(readFileSync(checkFile, "utf8"));
}
