import fc from "fast-check";
import { expect, test } from "vitest";
import { inlineScriptsOf, withinScript, withNamedScripts } from "./script-names";

const NAME = /\n\/\/# sourceURL=(\S+)\n/g;
const namesIn = (html) => [...withNamedScripts(html).matchAll(NAME)].map(([, name]) => name);

test("a script is found again in the HTML by its name", () => {
  const html = '<p>\n<script>a\n</script>\n<script\ntype="module">b</SCRIPT ><script>c</script>';
  const [first, second, third] = namesIn(html);
  expect(new Set([first, second, third]).size).toBe(3);
  expect(inlineScriptsOf(html)).toMatchObject([
    { name: first, code: "a\n", line: 2, column: 9 },
    { name: second, code: "b", line: 5, column: 15 },
    { name: third, code: "c", line: 5, column: 34 },
  ]);
});

test.each([
  '<script type="application/json">{}</script>',
  "<script type=importmap>{}</script>",
  '<script src="app.js"></script>',
  "<!-- <script>a</script> -->",
  "<textarea><script>a</script></textarea>",
])("%s stays as it is", (html) => expect(withNamedScripts(html)).toBe(html));

test("nothing but names is added", () => {
  const piece = fc.constantFrom(
    "<script>",
    "</script>",
    "<!--",
    "-->",
    "<style>",
    "</style>",
    "\n",
    "a",
    "$&",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 20 }), (html) => {
      expect(withNamedScripts(html).replace(NAME, "")).toBe(html);
    }),
    { seed: 1 },
  );
});

test("a line in a script is found again, however the browser counts", () => {
  const lines = (text) => text.split("\n").length;
  const filler = fc.string({ unit: fc.constantFrom("\n", "\r\n", "a;"), maxLength: 6 });
  const property = fc.property(
    fc.array(fc.tuple(filler, filler), { minLength: 1 }),
    fc.nat(),
    (parts, pick) => {
      const html = parts.map(([gap, code], at) => `${gap}<script>${code}mark${at};</script>`).join("");
      const at = pick % parts.length;
      const expected = { script: inlineScriptsOf(html)[at].name, line: lines(parts[at][1]) };

      const prefix = "<script>\nprobe\n</script>";
      const [before, after] = (prefix + withNamedScripts(html, { from: "page", prefix })).split(`mark${at};`);
      const script = /sourceURL=(\S+)/.exec(after)[1];
      expect(withinScript({ script, line: lines(before) }, html)).toEqual(expected);

      const [moved] = withNamedScripts(html, { from: "unnamed-script" }).split(`mark${at};`);
      const line = lines(moved.split("<script>").at(-1));
      expect(withinScript({ script: "http://m1.view.localhost:80/", line }, html)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});
