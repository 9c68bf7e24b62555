import { version } from "../../package.json";

export const HOST_INFO = { name: "viewlab", version };

/** A `_meta` key that marks a result as empty data standing in for a real one. */
export const PLACEHOLDER_KEY = "viewlab/placeholder";
