// The two ways in which the playground signs in: by itself, or by having the command do it.
import { findAuthorizationServer, type Challenge } from "../../oauth/authorization-server";
import { beginSignIn, ClientNeededError } from "../../oauth/sign-in";
import type { SignInStore } from "../../oauth/signed-in";
import { urlOf, type Relay } from "../../targets/relay";

/**
 * The channel on which `signed-in.html` sends its query string. The sign-in window has no other way to reach the
 * page.
 */
const CHANNEL = "viewlab-sign-in";

export interface SignInAttempt {
  /** Sends the sign-in window to an address. */
  visit(address: URL): void;
  clientId?: string;
  signal: AbortSignal;
}

export interface SignInRoute {
  /** Present only if the page signs in by itself. When the command signs in, it does not share these values. */
  own?: { server: string; redirectUrl: string };
  isOffered(): Promise<boolean>;
  signIn(attempt: SignInAttempt): Promise<void>;
}

export function routeInPage(server: URL, store: SignInStore, challenge: () => Challenge): SignInRoute {
  const redirectUrl = new URL("signed-in.html", location.href).href;
  return {
    own: { server: server.origin + server.pathname, redirectUrl },
    isOffered: () => findAuthorizationServer(server, challenge()).then(Boolean, () => false),
    async signIn({ visit, clientId, signal }) {
      const client = clientId ? { id: clientId } : undefined;
      const pending = await beginSignIn({ server, store, challenge: challenge(), redirectUrl, client }).catch(
        (error) => {
          if (!(error instanceof ClientNeededError)) throw error;
          throw new Error(`${error.message} Register one, and give its id under "Use your own client".`);
        },
      );
      signal.throwIfAborted();
      const channel = new BroadcastChannel(CHANNEL);
      const answer = new Promise<URLSearchParams>((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        channel.onmessage = ({ data }) => {
          const query = new URLSearchParams(String(data));
          if (pending.isAnsweredBy(query)) resolve(query);
        };
      });
      visit(pending.address);
      await pending.finish(await answer.finally(() => channel.close()));
    },
  };
}

/** Has the command sign in. The command's side of this is `RelayedSignIn`. */
export function routeThrough(relay: Relay): SignInRoute {
  const url = urlOf(relay, "signin");
  return {
    isOffered: () =>
      fetch(url, { method: "HEAD" }).then(
        ({ ok }) => ok,
        () => false,
      ),
    async signIn({ visit, signal }) {
      const response = await fetch(url, { method: "POST", signal });
      if (response.ok) visit(url);
      const problem = await response.text();
      if (problem) throw new Error(problem);
    },
  };
}
