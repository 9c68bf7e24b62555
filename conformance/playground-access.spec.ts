import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { button, detail, openFile, playPicnic, row, test, turnTo } from "./support/playground";
import { THOROUGH_ONLY } from "./support/thorough";

const OUTCOMES = [
  ["fail", "error"],
  ["fail", "warning"],
  ["fail", "note"],
  ["unknown", "error"],
  ["pass", "error"],
];
const REPORT = {
  version: 1,
  results: ["size/settles", "size/shrinks", "context/theme", "sandbox/csp", "result/renders"].map(
    (rule, index) => {
      const [outcome, level] = OUTCOMES[index];
      return { rule, tool: "show", host: "spec", level, outcome, findings: [{ message: "A finding." }] };
    },
  ),
};

for (const [theme, viewport] of [
  ["light", { width: 1440, height: 900 }],
  ["dark", { width: 390, height: 844 }],
]) {
  test(
    `has no axe violations and no overflow, ${theme} at ${viewport.width} px`,
    theme === "light" ? THOROUGH_ONLY : {},
    async ({ page, site }) => {
      const audit = async (state) => {
        const { violations } = await new AxeBuilder({ page })
          .setLegacyMode()
          .options({ iframes: false })
          .analyze();
        const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        expect.soft(found, state).toEqual([]);
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth), state)
          .toBe(viewport.width);
      };
      await page.setViewportSize(viewport);
      await playPicnic(page, site);
      if (theme === "dark") await button(page, "Dark theme").click();
      await row(page, "tool-result").click();
      await detail(page).waitFor();
      await audit("Messages");
      await button(page, "Show as a sequence diagram").click();
      await audit("the diagram");

      for (const name of ["Stream", "Host", "Model", "Edit", "Recordings"]) {
        await turnTo(page, name);
        await page.getByRole("tabpanel").locator("section").first().waitFor();
        await audit(name);
      }
      await openFile(page, "report.json", JSON.stringify(REPORT));
      await page.getByRole("table").waitFor();
      await audit("Checks");
      await button(page, "size/settles").first().click();
      await page.getByRole("heading", { name: "Wrong" }).waitFor();
      await audit("a rule's page");
      for (const name of ["Share", "Open your app"]) {
        await button(page, name).click();
        await page.getByRole("dialog").waitFor();
        await audit(name);
        await page.keyboard.press("Escape");
        await expect(button(page, name)).toBeFocused();
      }
    },
  );
}
