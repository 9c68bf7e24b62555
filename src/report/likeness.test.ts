import { expect, test } from "vitest";
import { likenessOf } from "./likeness";

test.each([
  [
    "TypeError: e.map is not a function at view.html:41",
    "TypeError: t.map is not a function at view.html:7:12",
  ],
  ["It reports 300 px, and needs 1,420.5 px.", "It reports 90 px, and needs 600 px."],
  [
    "http://localhost:5173/index-BxYwQzAb.js did not load",
    "http://localhost:80/index-C3_k-9aa.js did not load",
  ],
  ['It shows "2027-01-05T10:00:00Z"', 'It shows "2027-02-06T11:30:09Z"'],
])("%s is the same fault in another run", (one, other) => {
  expect(likenessOf(one)).toBe(likenessOf(other));
});

test.each([
  ["(reading 'trim') at src/List.tsx:9", "(reading 'map') at src/List.tsx:9"],
  ["(reading 'trim') at src/List.tsx:9", "(reading 'trim') at src/Card.tsx:9"],
  ['It throws after click "Sort"', 'It throws after click "Save"'],
  ["https://a.example.com is blocked", "https://cdn.example.com is blocked"],
  ["https://eu.example.com is blocked", "https://us.example.com is blocked"],
])("%s is not %s", (one, other) => {
  expect(likenessOf(one)).not.toBe(likenessOf(other));
});
