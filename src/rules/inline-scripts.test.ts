import fc from "fast-check";
import { expect, test } from "vitest";
import { brokenInlineScript } from "./inline-scripts";

test.each([
  ['<script>a()</script>\n<script>\nx = "</script>";\n</script>', /at line 3, ends that script early/],
  ['<script>\nx = "<script></script>";\ny = "<script></SCRIPT >";\n</script>', /at line 2, ends/],
  ['<p>\n<script>x = "<!-- <script>";</script>', /at line 2 holds <!-- and then <script/],
])("names what breaks %j", (html, expected) => {
  expect(brokenInlineScript(html)).toMatch(expected);
});

test("finds nothing in pages whose scripts are escaped", () => {
  const code = fc.constantFrom(
    "a();",
    '"<script><\\/script>"',
    '"<!-- <script> -->"',
    "a < b",
    '"</p>"',
    "\n",
  );
  const part = fc.oneof(
    fc.array(code).map((pieces) => `<script type="module">${pieces.join("")}</script>`),
    fc.constantFrom("<p>Hi</p>", "<!-- </script> -->", '<script src="a.js"></script>'),
  );
  fc.assert(
    fc.property(fc.array(part), (parts) => brokenInlineScript(parts.join("\n")) === undefined),
    { seed: 12 },
  );
});
