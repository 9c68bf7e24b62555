import type { IncomingMessage, ServerResponse } from "node:http";
import { findAuthorizationServer, type Challenge } from "../oauth/authorization-server";
import { ClientNeededError } from "../oauth/sign-in";
import type { SignInStore } from "../oauth/signed-in";
import { messageOf } from "../values/error-message";
import { signInOnLoopback } from "./loopback-sign-in";

/** Lets the playground ask the command to sign in. The page never learns a token or the server's address. */
export class RelayedSignIn {
  /** The challenge from the server's last refusal. */
  challenge: Challenge = {};
  readonly #server: URL;
  readonly #store: SignInStore;
  #address?: URL;

  constructor(server: URL, store: SignInStore) {
    this.#server = server;
    this.#store = store;
  }

  /** HEAD asks whether the server offers OAuth, POST signs in, and GET leads a window to the sign-in page. */
  async handle({ method }: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader("cache-control", "no-store");
    if (method === "POST") return this.#signIn(response);
    if (method === "HEAD") {
      const found = await findAuthorizationServer(this.#server, this.challenge).catch(() => undefined);
      response.writeHead(found ? 204 : 404);
    } else if (this.#address) response.writeHead(303, { location: this.#address.href });
    else response.writeHead(404);
    response.end();
  }

  /**
   * The headers are sent once there is a sign-in page to visit. The body is the error, or empty on success.
   */
  async #signIn(response: ServerResponse): Promise<void> {
    const abandoned = new AbortController();
    response.on("close", () => abandoned.abort());
    response
      .setHeader("content-type", "text/plain; charset=utf-8")
      .setHeader("x-content-type-options", "nosniff");
    try {
      await signInOnLoopback({
        server: this.#server,
        store: this.#store,
        challenge: this.challenge,
        signal: abandoned.signal,
        visit: (address) => {
          this.#address = address;
          response.flushHeaders();
        },
      });
      response.end();
    } catch (error) {
      const advice =
        error instanceof ClientNeededError ? ' Sign in with "viewlab login URL --client-id ID".' : "";
      if (!response.headersSent) response.statusCode = 502;
      response.end(messageOf(error) + advice);
    }
  }
}
