import type { Browser, Page } from "@playwright/test";
import { RelayLines } from "../driver/relay-lines";
import { SITE_DIRECTORY } from "../driver/serve-job";
import { serveSite, type Site } from "../driver/site";
import { SharedWebServers } from "./shared-web-servers";

/**
 * What one worker keeps between tests: the site, and a page with the host loaded. Creating them for each test would
 * triple its cost. No View can leave state behind in them, since each View has an origin of its own.
 */
export class WorkerSite {
  readonly webServers = new SharedWebServers();
  readonly lines = new RelayLines();
  readonly #browser: Browser;
  readonly #site: Promise<Site> = serveSite(SITE_DIRECTORY, this.lines.routes);
  #kept?: { page: Page; contextKey: string; retired?: boolean };

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  async load(page: Page): Promise<Page> {
    // An emulated scheme would override the one that the host gives each View.
    await page.emulateMedia({ colorScheme: null });
    await page.goto((await this.#site).urlOf("fixture.html"));
    return page;
  }

  /**
   * Returns the page that tests share. Playwright creates a page with the running test's options, so a new one is
   * needed when `contextKey`, which stands for those options, changes.
   */
  async keptPage(contextKey: string): Promise<Page> {
    const kept = this.#kept;
    if (kept?.contextKey === contextKey && !kept.retired && !kept.page.isClosed()) return kept.page;
    await kept?.page.close();
    const page = await this.load(await this.#browser.newPage());
    this.#kept = { page, contextKey };
    return page;
  }

  /** Resets what a test may have changed in the browser outside its Views: the mouse position and cookies. */
  async reset(page: Page): Promise<void> {
    await Promise.all([page.mouse.move(-1, -1), page.context().clearCookies()]);
  }

  /** Keeps later tests from using the page. It stays as it is for now, for Playwright's screenshots of the failure. */
  retirePage(): void {
    if (this.#kept) this.#kept.retired = true;
  }

  async close(): Promise<void> {
    (await this.#site).close();
    await this.webServers.release();
  }
}
