// Offers a sign-in when an HTTP server refuses the playground, whether the page or the command talks to it.
import { SdkHttpError } from "@modelcontextprotocol/client";
import { mount, unmount } from "svelte";
import { Server, type Endpoint } from "../../host/server";
import { stringAt } from "../../values/json";
import type { SignInRoute } from "./sign-in-route";

/** Connects, after a sign-in if that is needed and the user wants it. A later refusal offers one again. */
export async function connectSigningIn(endpoint: Endpoint, route?: SignInRoute): Promise<Server> {
  for (;;) {
    try {
      const server = await Server.connect(endpoint);
      if (route) offerOnRefusal(server, route);
      return server;
    } catch (error) {
      const refusal = refusalIn(error);
      if (refusal === undefined) throw error;
      if (!route || !(await offer(route, causeIn(refusal)))) throw new Error(refusal, { cause: error });
    }
  }
}

/**
 * Offers a sign-in when a later call is refused. That call has already failed, and is not retried automatically
 * because it may have side effects.
 */
function offerOnRefusal(server: Server, route: SignInRoute): void {
  let offering: Promise<unknown> | undefined;
  server.client.onerror = (error) => {
    const refusal = refusalIn(error);
    if (refusal === undefined) return;
    offering ??= offer(route, `${causeIn(refusal)} Afterwards, replay the call.`).finally(
      () => (offering = undefined),
    );
  };
}

/**
 * Returns the explanation for a 401 or 403. Both the relay and the page's own fetch replace the body of such a
 * response with Viewlab's explanation.
 */
function refusalIn(error: unknown): string | undefined {
  const refused = error instanceof SdkHttpError && [401, 403].includes(error.status);
  return (refused && stringAt(error.data, "text")) || undefined;
}

/** Drops the command's line on how to sign in from a terminal, because the dialog has a button for that. */
function causeIn(refusal: string): string {
  return refusal.replace(/\n.*/s, "");
}

/** Shows the sign-in dialog, and resolves with whether the user signed in. */
async function offer(route: SignInRoute, reason: string): Promise<boolean> {
  if (!(await route.isOffered())) return false;
  const { default: SignInDialog } = await import("./SignInDialog.svelte");
  return new Promise((resolve) => {
    const onclose = (signedIn: boolean): void => {
      void unmount(dialog);
      resolve(signedIn);
    };
    const dialog = mount(SignInDialog, { target: document.body, props: { route, reason, onclose } });
  });
}
