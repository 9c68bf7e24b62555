import type { RelayRoutes } from "./site";

/** A server outside the page, as the relay reaches it. */
export interface Upstream {
  routes: Partial<RelayRoutes>;
  /** Called when the server is lost for good. If the cause holds its address, `forPage` says the same without it. */
  onLost?: (cause: string, forPage?: string) => void;
  /** Called when the server says something, as one does that has come back. */
  onHeard?: () => void;
  /** What else Viewlab knows that may explain a failure. */
  diagnostics?(): string;
  /** The last of what the server printed. It may hold keys that the run does not know, so it enters no Report. */
  log?(): string;
  /** The part of the log that is a fault, though the run went on. */
  misconduct?(): string;
  close(): Promise<void>;
}

/** All that may explain a failure, for a terminal. */
export function detailsOf(upstream?: Upstream): string[] {
  return [upstream?.diagnostics?.(), upstream?.log?.()].flatMap((text) => text || []);
}
