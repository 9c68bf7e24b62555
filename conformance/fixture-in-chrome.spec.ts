// The fixture in the whole browser, which most users have. The other specs run it in the headless shell.
import { expect, test as fixture } from "mcp-viewlab/playwright";
import { SOUND_VIEW } from "./support/viewlab";

const test = fixture.extend({
  launchOptions: ({ launchOptions }, use) =>
    use({ ...launchOptions, executablePath: process.env.FULL_BROWSER }),
});

test("a View can use its storage", async ({ mountView }) => {
  const view = await mountView({ target: SOUND_VIEW });
  const found = await view.frame.locator("body").evaluate(async () => {
    localStorage.setItem("kept", "Yes");
    return [localStorage.getItem("kept"), await indexedDB.databases(), await caches.keys()];
  });
  expect(found).toEqual(["Yes", [], []]);
});

test("all else that Playwright turns off stays off", async ({ playwright, launchOptions }) => {
  const server = await playwright.chromium.launchServer({ ...launchOptions, host: "127.0.0.1" });
  const [playwrights, ours] = server
    .process()
    .spawnargs.flatMap((flag) =>
      flag.startsWith("--disable-features=") ? [flag.split(/[=,]/).slice(1)] : [],
    );
  await server.kill();
  expect(playwrights.filter((feature) => !ours.includes(feature))).toEqual(["ThirdPartyStoragePartitioning"]);
});
