// What a check needs of a browser. No debugger is attached to its page, as that would slow each frame.

export interface PageOptions {
  offline: boolean;
}

/** For a browser that is told its page when it starts. */
export interface Launch extends PageOptions {
  /** The browser's program. */
  path: string;
  /** For all that it writes. */
  folder: string;
  url: string;
}

export interface BrowserPage {
  /** Those of the whole browser. */
  processIds(): Promise<number[]>;
  /** Resolves, with what to tell the user, if the browser ends. It counts only until the page has reported in. */
  failedStart?: Promise<string>;
  /** Gives the focus to a window that the page has opened, and leaves the other windows theirs. */
  focusWindow?(url: string): Promise<void>;
  close(): Promise<void>;
}

/** It starts when it is first needed, and again after it has been closed. */
export interface HeadlessBrowser {
  open(url: string, options: PageOptions): Promise<BrowserPage>;
  close(): Promise<void>;
}
