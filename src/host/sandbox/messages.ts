import type { Packet } from "../../probe/line";
import type { ProbeConfig } from "../../probe/link";

export const SANDBOX_FLAGS = "allow-scripts allow-forms";

export const PROXY_READY = "ui/notifications/sandbox-proxy-ready";

/** Sent to the proxy ahead of the specification's `sandbox-resource-ready`. */
export interface Setup {
  policy: string;
  /** The frame's `allow` attribute. */
  allow: string;
  probe: ProbeConfig;
}

/** Viewlab's own traffic, beside the JSON-RPC of host and View. */
export interface Private {
  /** Towards the host, where it tells this traffic from the View's. */
  secret?: string;
  /** Host to proxy. */
  setup?: Setup;
  /** Host to proxy. `null` fills the proxy's own frame. */
  height?: number | null;
  /** Host to proxy. */
  width?: number;
  /** Host to proxy. It decides the View's `prefers-color-scheme`, and whether its background is see-through. */
  colorScheme?: string;
  /** Host to proxy: remove the View, and be ready for another. */
  removeView?: true;
  /** Proxy to host: the View has left its document. */
  navigated?: true;
  /** Between host and probe. */
  packet?: Packet;
}
