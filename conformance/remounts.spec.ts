import { expect } from "@playwright/test";
import { phase, test } from "./support/playground";
import { holdingsOf, remount } from "./support/remounts";
import { SOUND_HTML } from "./support/views-server";

test("a page holds nothing of the Views that it has replaced", async ({ page, served, write }) => {
  // A copy of this in each mount's Trace would show.
  const padding = `<p hidden>${"x".repeat(200_000)}</p>`;
  await page.goto(await served(write("view.html", SOUND_HTML + padding)));
  await phase(page).getByText("Done").waitFor();
  await remount(page, 3);
  const before = await holdingsOf(page);
  await remount(page, 12);
  const after = await holdingsOf(page);
  expect(after.heapBytes - before.heapBytes).toBeLessThan(6 * padding.length);
  expect(after.listeners - before.listeners).toBeLessThan(12);
  expect(after.frames).toBe(before.frames);
});
