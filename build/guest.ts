// A guest script shares its globals with foreign code, which may declare `class Text` or `let scrollY`, or
// replace `Promise`. So it binds the names that it uses before that code runs.
import globals from "globals";

const FUNCTIONS = ["addEventListener", "getComputedStyle", "matchMedia", "performance", "reportError"];
/** These globals change their values, so their getters are bound instead. */
const LIVE = ["innerWidth", "innerHeight", "scrollX", "scrollY"];
/** `Date` is not bound, because the probe itself replaces it. */
const UNBOUND = "Date";

/** The variable in which the bundler leaves a script's exports. */
export const EXPORTED = "exported";

export const LIVE_GLOBALS = Object.fromEntries(LIVE.map((name) => [name, `liveGlobals.${name}`]));

/** Returns an expression that runs the script and evaluates to its exports. */
export function withGlobalsBound(code: string): string {
  const classes = [...new Set(code.match(/(?<![\w.$"`])[A-Z]\w+/g))].filter(
    (name) => name !== UNBOUND && (name in globals.browser || name in globals.builtin),
  );
  // Only the getters that the script uses are bound, because a worker has none of them.
  const getters = LIVE.filter((name) => code.includes(LIVE_GLOBALS[name] ?? "")).map(
    (name) => `${name}:{get:__lookupGetter__.call(window,"${name}").bind(window)}`,
  );
  // A worker has no `Document` either, but the library that intercepts XMLHttpRequest tests each body against it.
  const names = [...classes, ...FUNCTIONS].map((name) => (name === "Document" ? "Document=class{}" : name));
  const bindings = `{${names}}=globalThis,liveGlobals=Object.create(null,{${getters}})`;
  return `(()=>{"use strict";const ${bindings};var ${EXPORTED};${code};return ${EXPORTED}})()`;
}
