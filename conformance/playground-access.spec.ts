import { expect } from "@playwright/test";
import { auditPage } from "./support/accessibility";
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
      await page.setViewportSize(viewport);
      await playPicnic(page, site);
      if (theme === "dark") await button(page, "Dark theme").click();
      await row(page, "tool-result").click();
      await detail(page).waitFor();
      await auditPage(page, "Messages");
      await button(page, "Show as a sequence diagram").click();
      await auditPage(page, "the diagram");

      for (const name of ["Stream", "Host", "Model", "Edit", "Recordings"]) {
        await turnTo(page, name);
        await page.getByRole("tabpanel").locator("section").first().waitFor();
        await auditPage(page, name);
      }
      await openFile(page, "report.json", JSON.stringify(REPORT));
      await page.getByRole("table").waitFor();
      await auditPage(page, "Checks");
      await button(page, "size/settles").first().click();
      await page.getByRole("heading", { name: "Wrong" }).waitFor();
      await auditPage(page, "a rule's page");
      for (const name of ["Share", "Open your app"]) {
        await button(page, name).click();
        await page.getByRole("dialog").waitFor();
        await auditPage(page, name);
        await page.keyboard.press("Escape");
        await expect(button(page, name)).toBeFocused();
      }
    },
  );
}
