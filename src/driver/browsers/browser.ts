// What a check needs of a browser. No debugger is attached to its page, as that would slow each frame.

export interface PageOptions {
  offline: boolean;
}

/** The options for a browser that is given its page's address at startup. */
export interface Launch extends PageOptions {
  /** The browser's program. */
  path: string;
  /** The folder for all files that the browser writes. */
  folder: string;
  url: string;
}

export interface BrowserPage {
  /** The ids of all the browser's processes. */
  processIds(): Promise<number[]>;
  /** Resolves with a message for the user if the browser exits. It is ignored once the page has connected. */
  failedStart?: Promise<string>;
  /** Gives the focus to a window that the page has opened, without taking it from the other windows. */
  focusWindow?(url: string): Promise<void>;
  close(): Promise<void>;
}

/** A browser that starts when it is first needed, and starts again if it is needed after being closed. */
export interface HeadlessBrowser {
  open(url: string, options: PageOptions): Promise<BrowserPage>;
  close(): Promise<void>;
}
