import { once } from "node:events";
import { start, test as base } from "./viewlab";

/** The client's negotiation mode for each era of the protocol. */
export const ERAS = { legacy: "legacy", modern: "auto" };

export const test = base.extend({
  /** Runs `viewlab serve --http` until the test ends, and gives its URL. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  serve: async ({}, use) => {
    const children = [];
    await use(async (name) => {
      const child = start("serve", name, "--http", "0");
      children.push(child);
      return new URL(/http\S+/.exec(await once(child.stdout, "data"))[0]);
    });
    for (const child of children) child.kill();
  },
});
