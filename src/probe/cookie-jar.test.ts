import { expect, test } from "vitest";
import { cookieJar } from "./cookie-jar";

const PAST = "Thu, 01 Jan 1970 00:00:00 GMT";
const FUTURE = "Fri, 31 Dec 9999 23:59:59 GMT";

test.each([
  ["nothing", [], ""],
  ["two cookies", ["a=1", "b=2"], "a=1; b=2"],
  ["a cookie twice", ["a=1", "b=2", "a=3"], "a=3; b=2"],
  ["attributes", [" a=1 ; Path=/; SameSite=Lax"], "a=1"],
  ["a value with equals signs", ["a=MQ==", "a=Mg=="], "a=Mg=="],
  ["an age to come", ["a=1; max-age=60"], "a=1"],
  ["an age of zero", ["a=1", "b=2", "a=; Max-Age=0"], "b=2"],
  ["a negative age", ["a=1", "a=;max-age=-1;path=/"], ""],
  ["a date to come", [`a=1; expires=${FUTURE}`], "a=1"],
  ["a date gone by", ["a=1", `a=; Expires=${PAST}; path=/`], ""],
  ["a date that is none", ["a=1; expires=never"], "a=1"],
  ["an age to come, which outranks a date gone by", [`a=1; expires=${PAST}; max-age=60`], "a=1"],
  ["an age of zero, which outranks a date to come", [`a=1; max-age=0; expires=${FUTURE}`], ""],
  ["a value that reads like an age", ["cache=max-age=0"], "cache=max-age=0"],
  ["a name that ends like an attribute", ["token_expires=2001-01-01"], "token_expires=2001-01-01"],
  ["an object", [{ toString: () => "a=1" }], "a=1"],
])("reads back after it is given %s", (_name, writes, expected) => {
  const jar = cookieJar(new Map());
  for (const text of writes) jar.set(text);
  expect(jar.get()).toBe(expected);
});

test("keeps its cookies in the map, from which the next mount starts", () => {
  const cookies = new Map();
  for (const text of ["a=1", "b=2"]) cookieJar(cookies).set(text);
  const next = cookieJar(new Map(cookies));
  next.set("a=3");
  expect(next.get()).toBe("a=3; b=2");
});
