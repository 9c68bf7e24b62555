import { expect } from "@playwright/test";
import { phase, test } from "./support/playground";
import { holdingsOf, remount } from "./support/remounts";
import { THOROUGH_ONLY } from "./support/thorough";
import { SOUND_HTML } from "./support/views-server";

test(
  "a page holds nothing of the Views that it has replaced",
  THOROUGH_ONLY,
  async ({ page, served, write }) => {
    // A Trace holds all of this. Its snapshots hold only the paragraph, and how many it has depends on timing.
    const padding = `<p hidden>${"x".repeat(20_000)}</p><script>// ${"x".repeat(380_000)}</script>`;
    await page.goto(await served(write("view.html", SOUND_HTML + padding)));
    await phase(page).getByText("Done").waitFor();
    await remount(page, 3);
    const before = await holdingsOf(page);
    await remount(page, 12);
    const after = await holdingsOf(page);
    expect(after.heapBytes - before.heapBytes).toBeLessThan(padding.length);
    expect(after.listeners - before.listeners).toBeLessThan(12);
    expect(after.frames).toBe(before.frames);
  },
);
