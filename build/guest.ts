// A guest script shares its globals with foreign code, which may declare `class Text` or `let scrollY`, or
// replace `Promise`. So it binds the names that it uses before that code runs.
import globals from "globals";

const FUNCTIONS = ["addEventListener", "getComputedStyle", "matchMedia", "performance", "reportError"];
/** These change, so it is their getters that are bound. */
const LIVE = ["innerWidth", "innerHeight", "scrollX", "scrollY"];
/** The probe itself replaces it. */
const UNBOUND = "Date";

/** The variable in which the bundler leaves a script's exports. */
export const EXPORTED = "exported";

export const LIVE_GLOBALS = Object.fromEntries(LIVE.map((name) => [name, `liveGlobals.${name}`]));

/** Gives an expression that runs the script, and whose value is its exports. */
export function withGlobalsBound(code: string): string {
  const classes = [...new Set(code.match(/(?<![\w.$"`])[A-Z]\w+/g))].filter(
    (name) => name !== UNBOUND && (name in globals.browser || name in globals.builtin),
  );
  // A worker has none of them.
  const getters = LIVE.filter((name) => code.includes(LIVE_GLOBALS[name] ?? "")).map(
    (name) => `${name}:{get:__lookupGetter__.call(window,"${name}").bind(window)}`,
  );
  // Nor has it a Document, which the library behind XMLHttpRequest compares each body with.
  const names = [...classes, ...FUNCTIONS].map((name) => (name === "Document" ? "Document=class{}" : name));
  const bindings = `{${names}}=globalThis,liveGlobals=Object.create(null,{${getters}})`;
  return `(()=>{"use strict";const ${bindings};var ${EXPORTED};${code};return ${EXPORTED}})()`;
}
