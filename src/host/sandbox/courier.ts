import { connectThrough, networkOf, type Connect } from "../../probe/network/connection";
import { contentSecurityPolicy, type Domains } from "../../profiles/csp";
import { freshOrigin, SHARES_ONE_ORIGIN } from "./origins";
import { hiddenProxy } from "./process";

/**
 * Makes a View's requests in a frame that the View cannot reach, under the policy that the View would have in a
 * real host. So the browser still decides on redirects and CORS, and nothing of this page's goes with them.
 */
export function courierFor({ connectDomains }: Domains, offline: boolean, opaque = false): Connect {
  return (request) => {
    const policy = contentSecurityPolicy({ connectDomains }, { offline });
    const { tell, remote } = hiddenProxy({
      policy,
      origin: opaque || SHARES_ONE_ORIGIN ? undefined : freshOrigin(),
    }).line;
    return connectThrough(networkOf(tell, remote.next))(request);
  };
}
