// Takes the README's picture: the playground, turned back to a moment in mid-stream.
import { withPlayground } from "./playground";

await withPlayground(["example:mermaid"], async (browser, address) => {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 820 },
    deviceScaleFactor: 1.5,
    colorScheme: null,
  });
  await page.goto(address);
  await page.getByText("Done", { exact: true }).waitFor();
  await page.getByRole("option", { name: /partials/ }).click();
  const timeline = page.getByRole("slider");
  const { width = 0 } = (await timeline.boundingBox()) ?? {};
  await timeline.click({ position: { x: width * 0.7, y: 30 } });
  const heading = page.getByRole("article").getByRole("heading");
  while (!(await heading.textContent())?.endsWith("partial")) await timeline.press("ArrowRight");
  await timeline.blur();
  await page.waitForTimeout(500);
  await page.screenshot({ path: "docs/playground.png" });
});
