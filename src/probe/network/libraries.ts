// Every probe needs these, and they are a third of its size. So they are built by themselves, and the proxy puts
// them before each probe under the name `networkLibraries`. That way the page loads them once.
export { XMLHttpRequestInterceptor } from "@mswjs/interceptors/XMLHttpRequest";
export { EventSource as FetchedEventSource } from "eventsource";
