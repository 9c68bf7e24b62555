import { expect, test } from "vitest";
import { caveat, judged, settled } from "../evidence.fixture";
import { csp } from "./csp";

const blocked = (directive, what) => ({ kind: "violation", directive, blocked: what });
const usesEval = blocked("script-src", "eval");
const LENIENT = "plain-allowing-script-src:eval";

test.each([
  ["a feature test", { plain: [usesEval, settled(["A"])], [LENIENT]: settled(["A"]) }, /^pass/],
  [
    "eval that matters",
    { plain: [usesEval, settled([])], [LENIENT]: settled(["A"]) },
    /^fail: It needs eval/,
  ],
  [
    "an undeclared origin",
    { plain: [blocked("font-src", "https://a.test/f")] },
    /^fail.*Add "https:..a.test" to _meta.ui.csp.resourceDomains/,
  ],
  ["a relative script", { plain: [blocked("script-src-elem", "/main.js")] }, /^fail.*No _meta.ui.csp entry/],
  [
    "a URL that we made up",
    { plain: [caveat("sampled"), blocked("img-src", "http://example.com/")] },
    /^unknown/,
  ],
  ["half a URL", { stream: [blocked("img-src", "https://exa/")] }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(csp, runs)).toMatch(expected);
});
