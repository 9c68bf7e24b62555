import type { Rolldown } from "vite";

const PAGE = /\/src\/(\w+)\.html$/;
/**
 * Every page imports from the entry of the SDK's client, but at its start needs only what that passes on. The entry's
 * own code is the HTTP transports, which the bundler puts, with their parser, where they are really used.
 */
const HTTP_TRANSPORTS = /\/node_modules\/(@modelcontextprotocol\/client\/dist\/index\.mjs$|eventsource)/;

/**
 * Puts what the pages need at their start into one chunk for each set of pages. Left to itself the bundler also
 * splits by every lazy import, into dozens of files that compress badly.
 */
export const FIRST_LOAD: Rolldown.CodeSplittingGroup = {
  debugName: "first load",
  tags: ["$initial"],
  includeDependenciesRecursively: false,
  name(id, context) {
    if (HTTP_TRANSPORTS.test(id)) return null;
    // A page's own script starts that page, so it must not be in a chunk that another page loads on demand.
    if ([id, ...(context.getModuleInfo(id)?.importers ?? [])].some((each) => PAGE.test(each))) return null;
    const importers = new Set([id]);
    for (const each of importers) context.getModuleInfo(each)?.importers.forEach((one) => importers.add(one));
    const pages = [...importers].flatMap((each) => PAGE.exec(each)?.[1] ?? []);
    return pages.length > 0 ? pages.sort().join("-") : null;
  },
};
