import type { Rolldown } from "vite";

/**
 * Puts what the pages need at their start into one chunk for each set of pages. Left to itself the bundler also
 * splits by every lazy import, into dozens of files that compress badly.
 */
export const FIRST_LOAD: Rolldown.CodeSplittingGroup = {
  debugName: "first load",
  tags: ["$initial"],
  includeDependenciesRecursively: false,
  name(id, context) {
    const importers = new Set([id]);
    for (const each of importers) context.getModuleInfo(each)?.importers.forEach((one) => importers.add(one));
    const pages = [...importers].flatMap((each) => /\/src\/(\w+)\.html$/.exec(each)?.[1] ?? []);
    return pages.length > 0 ? pages.sort().join("-") : null;
  },
};
