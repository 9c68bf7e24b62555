import type { Endpoint, Server } from "../../host/server";
import type { Relay } from "../../targets/relay";
import { connectSigningIn } from "./sign-in";
import { routeThrough } from "./sign-in-route";

/** Connects to the HTTP server that `viewlab open` was given. */
export function connectRelayed(endpoint: Endpoint, relay: Relay): Promise<Server> {
  return connectSigningIn(endpoint, routeThrough(relay));
}
