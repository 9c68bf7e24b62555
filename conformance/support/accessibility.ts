import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Expects no axe violations and no sideways overflow. `state` names what the page shows, for the failure. */
export async function auditPage(page, state) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(found, state).toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth), state)
    .toBe(page.viewportSize().width);
}
