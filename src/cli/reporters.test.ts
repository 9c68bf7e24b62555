import { expect, test } from "vitest";
import { planReporters } from "./reporters";

const planned = (names, rest) =>
  planReporters({ names: names.split(" "), folder: ".", outputDir: "out", terminal: false, ...rest })
    .map(({ format, file, stream }) => `${format}>${file?.replaceAll("\\", "/") ?? stream}`)
    .join(" ");

test.each([
  ["junit", {}, "junit>stdout"],
  ["html", {}, "html>stdout"],
  ["html", { terminal: true }, "list>stderr html>out/report.html"],
  ["list,github,html junit", {}, "list>stdout github>stdout html>out/report.html junit>out/junit.xml"],
  ["list json github", {}, "list>stderr json>stdout github>stderr"],
  ["list,junit=a,b.xml,json=r.json", {}, "list>stdout junit>a,b.xml json>r.json"],
  ["json", { output: "r.json" }, "list>stderr json>r.json"],
  ["list", { output: "r.txt" }, "list>stdout list>r.txt"],
  ["list junit", { output: "r.xml" }, "list>stdout junit>r.xml"],
  ["list", { output: "r.HTML" }, "list>stdout html>r.HTML"],
  ["list junit", { output: "r.json" }, "list>stdout junit>out/junit.xml json>r.json"],
  ["list", { output: "r.html", chosen: true }, "list>stdout list>r.html"],
  ["json json", {}, "json>stdout"],
  ["list junit=r.xml", { folder: "app" }, "list>stdout junit>app/r.xml"],
])("%s %j", (names, rest, expected) => expect(planned(names, rest)).toBe(expected));

test.each([
  ["list,xml", {}, 'no reporter "xml"'],
  ["junit=", {}, "names no file"],
  ["junit html", { output: "r" }, "exactly one reporter"],
  ["junit=r html=./r", {}, "Two reporters would write"],
])("%s %j is refused", (names, rest, message) => expect(() => planned(names, rest)).toThrow(message));
