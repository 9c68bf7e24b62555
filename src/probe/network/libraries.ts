// Every probe needs these libraries, which would be a third of its size. They are bundled separately so that
// the page loads them once, and the proxy puts them before each probe under the name `networkLibraries`.
export { XMLHttpRequestInterceptor } from "@mswjs/interceptors/XMLHttpRequest";
export { EventSource as FetchedEventSource } from "eventsource";
