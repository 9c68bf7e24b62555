import fc from "fast-check";
import { expect, test } from "vitest";
import { lineInView, withNamedScripts } from "./script-names";

const NAME = /\n\/\/# sourceURL=(\S+)\n/g;
const namesIn = (html) => [...withNamedScripts(html).matchAll(NAME)].map(([, name]) => name);

test("a line of a script is found again in the HTML", () => {
  const [first, second] = namesIn('<p>\n<script>a\n</script>\n<script\ntype="module">\nb</SCRIPT >');
  expect([lineInView(`at f (${first}:1:3)`), lineInView(`${second}:2`)]).toEqual([2, 6]);
  expect(lineInView("at https://example.com/app.js:4:1")).toBeUndefined();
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
