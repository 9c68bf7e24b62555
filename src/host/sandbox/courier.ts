import { connectThrough, networkOf, type Connect } from "../../probe/network/connection";
import { contentSecurityPolicy, type Domains } from "../../profiles/csp";
import { freshOrigin, SHARES_ONE_ORIGIN } from "./origins";
import { processOf } from "./process";

interface Options {
  /** The page that holds the View. */
  page: Document;
  offline: boolean;
  /** The requests come from a frame without an origin. */
  opaque: boolean;
}

/**
 * Returns a courier: a hidden frame that sends a View's requests, and that the View cannot reach. It has the
 * policy that the View would have in a real host. So the browser still decides on redirects and CORS, and
 * nothing that belongs to this page is sent along.
 */
export function courierFor({ connectDomains }: Domains, { page, offline, opaque }: Options): Connect {
  return (request) => {
    const policy = contentSecurityPolicy({ connectDomains }, { offline });
    const { tell, remote } = processOf(page).hiddenProxy({
      policy,
      origin: opaque || SHARES_ONE_ORIGIN ? undefined : freshOrigin(page),
    }).line;
    return connectThrough(networkOf(tell, remote.next))(request);
  };
}
