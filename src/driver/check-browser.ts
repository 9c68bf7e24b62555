import type { HeadlessBrowser, PageOptions } from "./browsers/browser";
import { RunnerPage } from "./runner-page";

/**
 * A browser with one page, in which checks run one after another. Loading a page for each would cost as much as
 * several mounts.
 */
export class CheckBrowser {
  readonly #browser: HeadlessBrowser;
  #page?: RunnerPage;
  /** Resolves when all that has been replaced has closed. */
  #closing?: Promise<unknown>;

  constructor(browser: HeadlessBrowser) {
    this.#browser = browser;
  }

  /** The page that is open, or else a new one. Call this early to have the page load in the meantime. */
  page({ offline }: PageOptions): RunnerPage {
    // A page is lost when its browser has not started or has crashed, so that is started anew.
    if (this.#page?.lost.aborted) this.#closing = this.close();
    if (this.#page?.options.offline !== offline) this.discardPage();
    return (this.#page ??= new RunnerPage(this.#browser, { offline }));
  }

  /** The next check gets a new page, with an empty HTTP cache and no cookies. */
  discardPage(): void {
    this.#closing = Promise.all([this.#closing, this.#page?.close()]);
    this.#page = undefined;
  }

  /** A later check starts the browser again. */
  async close(): Promise<void> {
    this.discardPage();
    await Promise.all([this.#closing, this.#browser.close()]);
  }
}
