// Some dev servers serve their modules to `localhost` and to a frame with no origin, but not to subdomains of
// `localhost`. A View from such a server could not load on one of Viewlab's origins, so it gets an opaque
// frame.
import { isDeclared, isLoopback } from "../../profiles/csp";
import type { ViewResource } from "../../trace/view-resource";
import { atMost } from "../delay";
import { courierFor } from "./courier";
import { freshOrigin } from "./origins";

const SCRIPT_ADDRESS = /<script\b[^>]{0,200}?\ssrc=["']?(https?:[^\s"'>]+)/i;
const PATIENCE_MS = 5000;

/** The addresses of the first scripts of those Views that need an opaque frame. */
const opaqueOnly = new Set<string | undefined>();

export function isOpaqueOnly(view: ViewResource): boolean {
  return opaqueOnly.size > 0 && opaqueOnly.has(devScriptOf(view));
}

/** If the View's first script is on this machine, tests whether it loads with an origin and without one. */
export async function learnWhetherOpaqueOnly(view: ViewResource): Promise<void> {
  const url = devScriptOf(view);
  if (!url || !freshOrigin(document)) return;
  if (!(await loads(url, false)) && (await loads(url, true))) opaqueOnly.add(url);
  else opaqueOnly.delete(url);
}

function devScriptOf({ html, meta }: ViewResource): string | undefined {
  const url = SCRIPT_ADDRESS.exec(html)?.[1];
  return url && isLoopback(url) && isDeclared(meta.csp ?? {}, "script-src", url) ? url : undefined;
}

async function loads(url: string, opaque: boolean): Promise<boolean> {
  const connect = courierFor(
    { connectDomains: [new URL(url).origin] },
    { page: document, offline: true, opaque },
  );
  const connection = connect({ method: "GET", url, headers: [], body: new Uint8Array() });
  const event = await atMost(PATIENCE_MS, connection.next());
  connection.close();
  return event?.type === "response";
}
