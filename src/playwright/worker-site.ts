import type { Browser, Page } from "@playwright/test";
import type { WebSocket } from "ws";
import { SITE_DIRECTORY } from "../driver/serve-job";
import { serveSite, type RelayRoutes, type Site } from "../driver/site";
import { SharedWebServers } from "./shared-web-servers";

/**
 * What one worker keeps between tests: the site, and a page with the host loaded. Creating them for each test would
 * triple its cost. No View can leave state behind in them, since each View has an origin of its own.
 */
export class WorkerSite {
  readonly webServers = new SharedWebServers();
  readonly #browser: Browser;
  readonly #routes: RelayRoutes = { sockets: {}, requests: {} };
  readonly #site: Promise<Site> = serveSite(SITE_DIRECTORY, this.#routes);
  #kept?: { page: Page; contextKey: string; retired?: boolean };
  #lines = 0;

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  /** Opens the relay to one View's job and server, under a number of its own. */
  openLine(routes: RelayRoutes): { line: number; close(): void } {
    const line = ++this.#lines;
    const { sockets, requests } = this.#routes;
    const opened = new Set<WebSocket>();
    for (const [path, handle] of Object.entries(routes.requests)) requests[path + line] = handle;
    for (const [path, accept] of Object.entries(routes.sockets))
      sockets[path + line] = (socket) => (opened.add(socket), accept?.(socket));

    function close(): void {
      for (const path of Object.keys(routes.requests)) requests[path + line] = undefined;
      for (const path of Object.keys(routes.sockets)) sockets[path + line] = undefined;
      for (const socket of opened) socket.close();
    }
    return { line, close };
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
