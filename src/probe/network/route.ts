import { excerpt } from "../../values/excerpt";
import { getterOf, withBuiltIns } from "../built-ins";
import { intercept } from "../intercept";
import type { Observe } from "../link";
import type { PendingWork } from "../pending-work";
import { watchForMarker } from "../typing";
import { connectThrough, isDevServerSocket, type Connect, type NetworkApi } from "./connection";
import { fetchOver } from "./fetch";
import type * as Libraries from "./libraries";
import { socketsOver } from "./socket";

declare const networkLibraries: typeof Libraries;

const [methodOf, urlOf] = [getterOf(Request.prototype, "method"), getterOf(Request.prototype, "url")];

function isLocal(url: string): boolean {
  return withBuiltIns(() => /^(data|blob):/.test(url));
}

/** Call it in the same task as the View's own call, so that the Trace has the true order. */
export function reportRequest(observe: Observe, method: unknown, url: unknown): void {
  withBuiltIns(() => {
    if (!isLocal(String(url)))
      observe({ kind: "request", method: String(method).toUpperCase(), url: excerpt(String(url), 500) });
  });
}

/** Reports the traffic of this window or worker, and sends it through the host. */
export function routeNetwork(network: NetworkApi, observe: Observe, work: PendingWork): void {
  const { FetchedEventSource, XMLHttpRequestInterceptor } = networkLibraries;
  const realFetch = fetch.bind(globalThis);
  const connect = connectThrough(network);
  const send = (request: Request): Promise<Response> =>
    isLocal(urlOf(request)) ? work.track(realFetch(request)) : fetchOver(connect, request, work);

  const routedFetch: typeof fetch = async (input, init) => {
    const request = new Request(input, init);
    reportRequest(observe, methodOf(request), urlOf(request));
    watchForMarker(observe, request.method, init?.body);
    return send(request);
  };

  const connectSocket: Connect = (request) => {
    const connection = connect(request);
    if (isDevServerSocket(request)) return connection;
    reportRequest(observe, "GET", request.url);
    return {
      ...connection,
      send(data) {
        reportRequest(observe, "WS", request.url);
        watchForMarker(observe, "a WebSocket", data);
        connection.send(data);
      },
    };
  };

  Object.assign(globalThis, {
    fetch: routedFetch,
    WebSocket: socketsOver(connectSocket, work),
    EventSource: class EventSource extends FetchedEventSource {
      constructor(url: string | URL, init?: EventSourceInit) {
        super(url, { withCredentials: init?.withCredentials, fetch: routedFetch });
      }
    },
  });
  // Workers have no `sendBeacon`, and there this does nothing.
  intercept(Object.getPrototypeOf(navigator) as Navigator, "sendBeacon", (_callOriginal, [url, body]) => {
    routedFetch(String(url), { method: "POST", body: body as BodyInit, mode: "no-cors" }).catch(() => {});
    return true;
  });

  intercept(XMLHttpRequest.prototype, "open", (callOriginal, [method, url]) => {
    reportRequest(observe, method, url);
    return callOriginal();
  });
  const xhr = new XMLHttpRequestInterceptor();
  xhr.apply();
  xhr.on("request", async ({ request, controller }) => {
    void request
      .clone()
      .text()
      .then((body) => watchForMarker(observe, request.method, body));
    controller.respondWith(await send(request).catch(() => Response.error()));
  });
}
