// What the page and a proxy say to each other.
import type { ProbeConfig } from "../../probe/link";
import type { NetworkApi } from "../../probe/network/connection";
import type { Packet } from "../../values/line";

export const SANDBOX_FLAGS = "allow-scripts allow-forms";
/** The specification requires these flags of a host that has a second origin. */
export const ORIGIN_FLAGS = `${SANDBOX_FLAGS} allow-same-origin`;

export const PROXY_READY = "ui/notifications/sandbox-proxy-ready";

/** Sent ahead of the specification's `sandbox-resource-ready`. */
export interface Setup {
  /** The frame's `allow` attribute. */
  allow: string;
  probe: ProbeConfig;
  probeSource: string;
}

/** The network functions are for a proxy that holds no View: see `courier.ts`. */
export interface ProxyApi extends NetworkApi {
  /** Permanently applies a content security policy to the proxy and to all that it will hold. */
  confine(policy: string): void;
  /** Deletes what earlier Views have stored, on an origin that they all share. */
  clearStorage(): Promise<void>;
  prepare(setup: Setup): void;
  /** Returns whether the proxy is as good as new, and so may hold another View. */
  removeView(): boolean;
  /** Resolves once the proxy's window has this size. A new size takes a frame to reach another process. */
  awaitSize(width: number, height: number): Promise<void>;
  /** Styles the View's frame. Its colour scheme decides the View's `prefers-color-scheme`, and whether it is see-through. */
  restyle(style: Partial<Pick<CSSStyleDeclaration, "width" | "height" | "colorScheme">>): void;
  toView(message: unknown): void;
  toProbe(packet: Packet): void;
}

export interface ProxyHost {
  fromView(message: unknown): void;
  fromProbe(packet: Packet): void;
  /** The View has left its document. */
  navigated(): void;
  /** The policy has blocked something that the View did in the proxy's window. */
  blocked(directive: string, url: string): void;
}
