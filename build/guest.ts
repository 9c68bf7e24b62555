// A guest script shares its globals with foreign code, which may declare `class Text` or `let scrollY`, or
// replace `Promise`. So it binds the names that it uses before that code runs.
import globals from "globals";

const FUNCTIONS = ["addEventListener", "getComputedStyle", "matchMedia", "performance", "reportError"];
/** These change, so it is their getters that are bound. */
const LIVE = ["innerWidth", "innerHeight", "scrollX", "scrollY"];
/** The probe itself replaces it. */
const UNBOUND = "Date";

export const LIVE_GLOBALS = Object.fromEntries(LIVE.map((name) => [name, `liveGlobals.${name}`]));

export function withGlobalsBound(code: string): string {
  const classes = [...new Set(code.match(/(?<![\w.$"`])[A-Z]\w+/g))].filter(
    (name) => name !== UNBOUND && (name in globals.browser || name in globals.builtin),
  );
  const getters = LIVE.map((name) => `${name}:{get:__lookupGetter__.call(window,"${name}").bind(window)}`);
  const bindings = `{${[...classes, ...FUNCTIONS]}}=window,liveGlobals=Object.create(null,{${getters}})`;
  return `(()=>{"use strict";const ${bindings};${code}})()`;
}
