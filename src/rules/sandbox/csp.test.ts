import { expect, test } from "vitest";
import { judged, picture, replaced, settled } from "../evidence.fixture";
import { csp } from "./csp";

const blocked = (directive, what) => ({ kind: "violation", directive, blocked: what });
const usesEval = blocked("script-src", "eval");
const font = blocked("font-src", "https://a.test/f");
const preloaded = [
  blocked("img-src", "https://a.test/i"),
  { kind: "load-failure", asset: "image", url: "https://a.test/i", unused: true },
];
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
  ["a relative image", { plain: [blocked("img-src", "/a.png")] }, /^fail.*No _meta.ui.csp entry/],
  ["a font that is used", { plain: [font, settled(["A"], { failedFonts: ["Inter"] })] }, /^fail/],
  [
    "one that is not",
    {
      plain: [
        font,
        picture("waiting", [], { failedFonts: [] }),
        picture("working", [], { failedFonts: [] }),
        settled(["A"], { failedFonts: [] }),
      ],
    },
    /^pass/,
  ],
  ["a preloaded image", { plain: preloaded }, /^pass/],
  [
    "one that is shown too",
    { plain: [preloaded, settled([{ looks: "src: https://a.test/i" }])].flat() },
    /^fail/,
  ],
  [
    "a URL that we made up",
    { plain: [replaced("real-arguments"), blocked("img-src", "http://example.com/")] },
    /^unknown/,
  ],
  ["half a URL", { stream: [blocked("img-src", "https://exa/")] }, /^pass/],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(csp, runs)).toMatch(expected);
});
