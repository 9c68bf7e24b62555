/** Set to run the most expensive specs in full. Without it they select what is likeliest to break, so that CI stays quick. */
export const THOROUGH = Boolean(process.env.VIEWLAB_THOROUGH);

/** Options that limit a check to these rules or families, except in a thorough run. */
export const atLeast = (...rules: string[]): string[] => (THOROUGH ? [] : ["--rule", rules.join()]);

/** With one or two mounts, these meet a host's policy, container and manner of delivery. */
export const HOST_RULES = ["server", "handshake/completes", "result/renders", "size/reported"];

/** The details of a test that only a thorough run makes. */
export const THOROUGH_ONLY = { tag: "@thorough" };
