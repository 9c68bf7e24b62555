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
 * Makes a View's requests in a frame that the View cannot reach, under the policy that the View would have in a
 * real host. So the browser still decides on redirects and CORS, and nothing of this page's goes with them.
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
