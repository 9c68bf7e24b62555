import type { RelayRoutes } from "./site";

/** A server outside the page, as the relay reaches it. */
export interface Upstream {
  routes: Partial<RelayRoutes>;
  /** Called when the server is lost for good, with the cause. */
  onLost?: (cause: string) => void;
  /** What else is known that may explain a failure. */
  diagnostics(): string;
  /** What the server did wrong though the run went on. */
  misconduct?(): string;
  close(): Promise<void>;
}
