// Mounts a View 500 times in one page of the playground, and reports what the page and the browser then hold.
import pidusage from "pidusage";
import { MB } from "../conformance/support/large-streams";
import { phase } from "../conformance/support/playground";
import { holdingsOf, remount } from "../conformance/support/remounts";
import { SOUND_VIEW } from "../conformance/support/viewlab";
import { withPlayground } from "./playground";

const [MOUNTS, STEP] = [500, 100];

await withPlayground([SOUND_VIEW], async (browser, address) => {
  const session = await browser.newBrowserCDPSession();
  const page = await browser.newPage();
  await page.goto(address);
  await phase(page).getByText("Done").waitFor();
  for (let mounts = STEP; mounts <= MOUNTS; mounts += STEP) {
    await remount(page, STEP);
    const { heapBytes, ...counts } = await holdingsOf(page);
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const usages = Object.values(await pidusage(processInfo.map(({ id }) => id)));
    const browserMb = Math.round(usages.reduce((sum, { memory }) => sum + memory, 0) / MB);
    console.log(
      JSON.stringify({ mounts, heapMb: Math.round((heapBytes / MB) * 10) / 10, ...counts, browserMb }),
    );
  }
});
