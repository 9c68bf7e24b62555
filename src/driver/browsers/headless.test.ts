import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith } from "../../files/folder.fixture";
import { headlessBrowser } from "./headless";

afterEach(() => vi.unstubAllEnvs());

test.skipIf(process.platform === "win32")(
  "a browser that does not start is quoted, and leaves no file",
  async () => {
    const folder = folderWith({ chrome: "#!/bin/sh\necho 'libnss3.so is missing' >&2; exit 127" });
    const path = join(folder, "chrome");
    chmodSync(path, 0o755);
    vi.stubEnv("VIEWLAB_BROWSER", path);
    vi.stubEnv("TMPDIR", folder);
    const error = await headlessBrowser()
      .open("about:blank", { offline: false })
      .catch((thrown) => thrown);
    expect(error.message.split("\n")).toEqual([
      `The browser ${path} did not start. It printed:`,
      "  | libnss3.so is missing",
      expect.stringContaining("VIEWLAB_BROWSER"),
    ]);
    expect(readdirSync(folder)).toEqual(["chrome"]);
  },
  30_000,
);
