import type { Rolldown } from "vite";

const PAGE = /\/src\/(\w+)\.html$/;
/**
 * Every page imports from the SDK client's entry module, but at startup needs only what that module re-exports. The
 * module's own code is the HTTP transports. They and their event parser are left out of the first load, so that the
 * bundler puts them in the chunk that uses them.
 */
const HTTP_TRANSPORTS = /\/node_modules\/(@modelcontextprotocol\/client\/dist\/index\.mjs$|eventsource)/;
/**
 * The runner needs this module at startup, and the playground loads it on demand. In the runner's chunk, it would
 * bring all the rules with it.
 */
const SAMPLER = /\/src\/recording\/sample-arguments\.ts$/;

/**
 * Puts the code that pages need at startup into one chunk for each set of pages that share it. By default the bundler
 * also splits at every lazy import, which gives dozens of files that compress badly.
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
    if (pages.join() === "runner" && [...importers].some((each) => SAMPLER.test(each))) return "sampler";
    return pages.length > 0 ? pages.sort().join("-") : null;
  },
};
