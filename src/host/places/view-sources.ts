import type { Connection } from "../../probe/network/connection";
import { isDeclared, isLoopback, type Domains } from "../../profiles/csp";
import type { ViewResource } from "../../trace/view-resource";
import { atMost } from "../delay";
import { courierFor } from "../sandbox/courier";
import { isOpaqueOnly } from "../sandbox/opaque-only";
import { locate } from "./locate";

const TIMEOUT_MS = 10_000;
const MAX_MEGABYTES = 64;

export interface MountedSources {
  view: ViewResource;
  domains: Domains;
  offline: boolean;
  /** The page that holds the View. */
  page: Document;
}

/**
 * A courier fetches the scripts and maps. Its policy limits it to the View's resource domains, even on
 * redirects.
 */
export function locateInView(
  stack: string,
  { view, domains, offline, page }: MountedSources,
): ReturnType<typeof locate> {
  const courier = courierFor(
    { connectDomains: domains.resourceDomains },
    { page, offline, opaque: isOpaqueOnly(view) },
  );
  return locate(stack, {
    view,
    mayLoad: (url) => isDeclared(domains, "script-src", url) && (!offline || isLoopback(url)),
    async read(url) {
      const connection = courier({ method: "GET", url, headers: [], body: new Uint8Array() });
      const text = await atMost(TIMEOUT_MS, textOf(connection)).finally(() => connection.close());
      if (text === undefined) throw new Error(`it did not arrive in ${TIMEOUT_MS / 1000} s`);
      return text;
    },
  });
}

async function textOf(connection: Connection): Promise<string> {
  const parts: BlobPart[] = [];
  for (let bytes = 0; bytes <= MAX_MEGABYTES * 2 ** 20;) {
    const event = await connection.next();
    if (event.type === "close") return new Blob(parts).text();
    if (event.type === "failure")
      throw new Error("the request failed. It needs the CORS header Access-Control-Allow-Origin");
    if (event.type === "response" && event.head.status >= 400)
      throw new Error(`the server answers with HTTP ${event.head.status}`);
    if (event.type !== "data") continue;
    parts.push(event.data);
    bytes += event.data.length;
  }
  throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
}
