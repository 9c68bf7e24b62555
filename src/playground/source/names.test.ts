import { expect, test } from "vitest";
import { newViewName } from "./names";

test.each([
  ["<p>", [], "view.html"],
  ["<p>", ["view.html", "view-2.html"], "view-3.html"],
  ["<TITLE> My  ../Cart! </TITLE>", ["view.html"], "my-cart.html"],
  ["<title>日本語</title>", [], "view.html"],
])("%s beside %j is %s", (html, taken, name) => {
  expect(newViewName(html, taken)).toBe(name);
});
