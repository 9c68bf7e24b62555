/**
 * Whether to run the most expensive specs in full. Otherwise they cover only what is likeliest to break, so
 * that CI stays quick.
 */
export const THOROUGH = Boolean(process.env.VIEWLAB_THOROUGH);

/** Options that limit a check to these rules or families, except in a thorough run. */
export const atLeast = (...rules: string[]): string[] => (THOROUGH ? [] : ["--rule", rules.join()]);

/** These rules exercise a host's policy, container and way of delivering data, in only one or two mounts. */
export const HOST_RULES = ["server", "handshake/completes", "result/renders", "size/reported"];

/** Pass this as a test's details to run the test only in a thorough run. */
export const THOROUGH_ONLY = { tag: "@thorough" };
