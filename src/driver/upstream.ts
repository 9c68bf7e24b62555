import type { RelayRoutes } from "./site";

/** A server outside the page, as the relay reaches it. */
export interface Upstream {
  routes: Partial<RelayRoutes>;
  /** Called when the server is lost for good. If the cause holds its address, `forPage` says the same without it. */
  onLost?: (cause: string, forPage?: string) => void;
  /** Called whenever the server sends something, which shows that a lost server is back. */
  onHeard?: () => void;
  /** What else Viewlab knows that may explain a failure. */
  diagnostics?(): string;
  /**
   * The end of the server's output. It may hold secrets that Viewlab does not know, so it never enters a
   * Report.
   */
  log?(): string;
  /**
   * The part of the log that breaks the protocol, such as plain text on stdout, even though the run went on.
   */
  misconduct?(): string;
  close(): Promise<void>;
}

/** All that may explain a failure, for a terminal. */
export function detailsOf(upstream?: Upstream): string[] {
  return [upstream?.diagnostics?.(), upstream?.log?.()].flatMap((text) => text || []);
}
