import { setTimeout as delay } from "node:timers/promises";
import type { Command, Runner } from "../targets/job";
import { messageOf } from "../values/error-message";
import type { Remote } from "../values/line";
import type { BrowserPage, HeadlessBrowser, PageOptions } from "./browsers/browser";
import { RelayLines } from "./relay-lines";
import { routesOf, SITE_DIRECTORY } from "./serve-job";
import { serveSite, type Site } from "./site";

const LOAD_MS = 60_000;

/** The page that runs checks, with the site that serves it. It starts to load at once. */
export class RunnerPage {
  /** What the page may ask of the command. Each check puts its own functions here. */
  readonly command: Partial<Command> = {
    focusWindow: async (url) => (await this.inBrowser).focusWindow?.(url),
  };
  readonly lines: RelayLines;
  readonly inBrowser: Promise<BrowserPage>;
  /** Resolves once the page has loaded. It stays pending if the page is lost first. */
  readonly connected: Promise<Remote<Runner>>;
  readonly #lost = new AbortController();
  readonly #site: Promise<Site>;

  constructor(
    browser: HeadlessBrowser,
    readonly options: PageOptions,
  ) {
    let onConnect!: (runner: Remote<Runner>) => void;
    this.connected = new Promise((resolve) => (onConnect = resolve));
    const onDisconnect = (): void => this.#lost.abort("The browser closed, or its page crashed.");
    this.lines = new RelayLines(routesOf(this.command, undefined, { onConnect, onDisconnect }));
    this.#site = serveSite(SITE_DIRECTORY, this.lines.routes);
    this.inBrowser = this.#site.then((site) => {
      this.lost.throwIfAborted();
      return browser.open(site.urlOf("runner.html"), options);
    });
    void this.#whyNotLoaded().then((reason) => reason && this.#lost.abort(reason));
  }

  /** Aborts with a message for the user if the page does not load, or goes away. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  async close(): Promise<void> {
    this.#lost.abort("The page has been closed.");
    await Promise.allSettled([
      this.#site.then((site) => site.close()),
      this.inBrowser.then((page) => page.close()),
    ]);
  }

  #whyNotLoaded(): Promise<string | undefined> {
    return Promise.race([
      this.connected.then(() => undefined),
      this.inBrowser.then(({ failedStart }) => failedStart ?? new Promise<never>(() => {}), messageOf),
      delay(LOAD_MS, "The browser did not open Viewlab's page.", { ref: false }),
    ]);
  }
}
