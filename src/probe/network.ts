import { XMLHttpRequestInterceptor } from "@mswjs/interceptors/XMLHttpRequest";
import { isSafeMethod } from "../trace/tools";
import { excerpt } from "../values/excerpt";
import { SHORT_PATIENCE_MS, type Activity } from "./activity";
import { getterOf, withBuiltIns } from "./built-ins";
import { intercept, onConstruct } from "./intercept";
import type { ProbeHost, StoredResponse } from "./link";
import { watchForMarker } from "./typing";

const methodOf = getterOf(Request.prototype, "method");
const urlOf = getterOf(Request.prototype, "url");

/** Reports the View's traffic, and holds back each request until the host permits it. */
export function watchNetwork(host: ProbeHost, activity: Activity, sealed: boolean): void {
  const realFetch = fetch.bind(window);

  // Called in the same task as the View's own call, so that the Trace has the true order.
  function observe(method: unknown, url: unknown): void {
    withBuiltIns(() => {
      const address = String(url);
      if (/^(data|blob):/.test(address)) return;
      host.observe({ kind: "request", method: String(method).toUpperCase(), url: excerpt(address, 500) });
    });
  }

  async function send(request: Request, onBody?: (response: StoredResponse) => void): Promise<Response> {
    try {
      const response = await activity.track(realFetch(request));
      const { status, headers } = response;
      if (onBody)
        response
          .clone()
          .arrayBuffer()
          .then(
            (body) => onBody({ status, headers: [...headers], body }),
            () => {},
          );
      return response;
    } catch (error) {
      if (!request.signal.aborted) host.failedToLoad({ asset: "data", url: request.url });
      throw error;
    }
  }

  async function gatedFetch(request: Request): Promise<Response> {
    const [method, url] = [methodOf(request), urlOf(request)];
    if (withBuiltIns(() => /^(data|blob):/.test(url))) return send(request);
    const bytes = await activity.track(request.clone().arrayBuffer(), SHORT_PATIENCE_MS);
    const asked = { method, url, body: new TextDecoder().decode(bytes) };
    const verdict = await host.permit(asked, { headers: [...request.headers], bytes });
    if (verdict === "refuse") throw new TypeError("Failed to fetch");
    if (verdict === "send")
      return send(request, isSafeMethod(method) ? undefined : (response) => host.store(asked, response));
    // An opaque response has the status 0, which cannot be constructed.
    return new Response(verdict.body.byteLength ? verdict.body : null, {
      ...verdict,
      status: verdict.status || 200,
    });
  }

  window.fetch = async (input, init) => {
    const request = new Request(input, init);
    observe(methodOf(request), urlOf(request));
    watchForMarker(host.observe, request.method, init?.body);
    return gatedFetch(request);
  };
  Navigator.prototype.sendBeacon = (url, body) => {
    fetch(url, { method: "POST", body, mode: "no-cors" }).catch(() => {});
    return true;
  };

  intercept(XMLHttpRequest.prototype, "open", (callOriginal, [method, url]) => {
    observe(method, url);
    return callOriginal();
  });
  const xhr = new XMLHttpRequestInterceptor();
  xhr.apply();
  xhr.on("request", async ({ request, controller }) => {
    void request
      .clone()
      .text()
      .then((body) => watchForMarker(host.observe, request.method, body));
    controller.respondWith(await gatedFetch(request).catch(() => Response.error()));
  });

  onConstruct("EventSource", (source) => observe("GET", source.url));
  onConstruct("WebSocket", (socket) => observe("GET", socket.url));
  intercept(WebSocket.prototype, "send", (callOriginal, [data], socket) => {
    observe("WS", (socket as WebSocket).url);
    watchForMarker(host.observe, "a WebSocket", data);
    if (!sealed) callOriginal();
  });

  const onLoad = ({ target }: Event): void => {
    const url = target instanceof Element && (target.getAttribute("src") ?? target.getAttribute("href"));
    if (url) observe("GET", url);
  };
  document.addEventListener("load", onLoad, { capture: true });
}
