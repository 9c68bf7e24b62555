import { encodedMap, presortedDecodedMap } from "@jridgewell/trace-mapping";
import { expect, test } from "vitest";
import { inlineScriptsOf } from "../../probe/script-names";
import { detailsOf } from "../../trace/place";
import { locate } from "./locate";

const CDN = "https://cdn.test";
const OWN = "const a = 1;\n  draw(rows.first);";
/** Columns 1 to 10 of the first line are a library's, and those after it are line 2 of the author's file. */
const mapOf = (sources = ["../node_modules/lib/index.js", "../../src/app.ts"], rest = {}) =>
  JSON.stringify({
    ...encodedMap(
      presortedDecodedMap({
        version: 3,
        names: [],
        sources,
        sourcesContent: ["library();", OWN],
        mappings: [
          [
            [0, 0, 0, 0],
            [10, 1, 1, 7],
          ],
        ],
      }),
    ),
    ...rest,
  });
const naming = (address) => `library();draw(r.first)\n//# source${"MappingURL"}=${address}\n`;
const inlined = (map) => naming(`data:application/json;charset=utf-8;base64,${btoa(map)}`);
const BUNDLE = `${"a();".repeat(300)}draw(r.first);${"b();".repeat(300)}`;

/** `INLINE` in the stack is the first inline script. */
function setUp({ script = "", html = `<p>\n<b><script>${script}</script>`, files = {} }) {
  const fetched = [];
  const sources = {
    view: { name: "view.html", html },
    mayLoad: (url) => url.startsWith(`${CDN}/`),
    async read(url) {
      fetched.push(url);
      return files[url.slice(CDN.length)] ?? Promise.reject(new Error("the server answers with HTTP 404"));
    },
  };
  const name = inlineScriptsOf(html)[0]?.name;
  const stackOf = (frames) => ["TypeError: x", ...frames.map((frame) => `    at f (${frame})`)].join("\n");
  return {
    fetched,
    sources,
    find: (...frames) => locate(stackOf(frames).replaceAll("INLINE", name), sources),
  };
}

test("the author's own call counts before a library's, and its code is shown", async () => {
  const { find } = setUp({ script: inlined(mapOf()) });
  const { at, place } = await find("INLINE:1:3", "INLINE:1:11");
  expect(at).toBe("src/app.ts:2");
  expect(detailsOf(place)).toEqual(["2 | draw(rows.first);", "  |      ^"]);
  expect((await find("INLINE:1:3")).at).toBe("node_modules/lib/index.js:1");
});

test("a map can say which of its files are not the author's", async () => {
  const { find } = setUp({ script: inlined(mapOf(["vendor.js", "app.ts"], { ignoreList: [0] })) });
  expect((await find("INLINE:1:3", "INLINE:1:11")).at).toBe("app.ts:2");
});

test("a linked map is fetched once, and a library's is not fetched at all", async () => {
  const files = {
    "/v1/assets/app.js?key=1": naming("app.js.map"),
    "/v1/assets/app.js.map": `)]}'\n${mapOf()}`,
  };
  const { find, fetched } = setUp({ files });
  const frames = [
    `${CDN}/node_modules/.vite/react.js:1:1`,
    `${CDN}/d3@7/d3.js:1:1`,
    `${CDN}/v1/assets/app.js?key=1:1:11`,
  ];
  expect([(await find(...frames)).at, (await find(...frames)).at]).toEqual(["src/app.ts:2", "src/app.ts:2"]);
  expect(fetched).toEqual(Object.keys(files).map((path) => CDN + path));
});

test.each([
  ["App.tsx", "/src/App.tsx?t=1", "", "src/App.tsx"],
  ["App.tsx", "/assets/src/App.tsx", `<script src="${CDN}/assets/@vite/client"></script>`, "src/App.tsx"],
  ["My App.vue?vue&type=script", "/(shop)/My%20App.vue", "", "(shop)/My App.vue"],
  ["ui.ts", "/@fs/repo/lib/ui.ts", "", "/repo/lib/ui.ts"],
  ["webpack://shop/./src/App.tsx", "/main.js", "", "src/App.tsx"],
  ["turbopack:///[project]/src/App.tsx", "/main.js", "", "src/App.tsx"],
  ["file:///repo/src/App.tsx", "/main.js", "", "/repo/src/App.tsx"],
  ["..\\src\\App.tsx", "/main.js", "", "src/App.tsx"],
])("the source %s of %s has a name that the author knows", async (source, path, html, file) => {
  const { find } = setUp({ html, files: { [path]: inlined(mapOf(["x", source])) } });
  expect((await find(`${CDN}${path}:1:11`)).at).toBe(`${file}:2`);
});

test.each([
  `    at ${CDN}/@a/app.js:1:11`,
  `    at async ${CDN}/@a/app.js:1:11`,
  `draw@${CDN}/@a/app.js:1:11`,
])("%s is read as a call", async (stack) => {
  const { sources } = setUp({ files: { "/@a/app.js": inlined(mapOf()) } });
  expect((await locate(stack, sources)).at).toBe("src/app.ts:2");
});

test("nothing is fetched from where the View may not load", async () => {
  const { find, fetched } = setUp({ script: naming("https://other.test/app.js.map?key=secret") });
  const { place } = await find("https://other.test/app.js:1:1", "INLINE:1:11");
  expect(place.unmapped).toBe(
    "The source map https://other.test/app.js.map could not be read: the View may load nothing from there, so Viewlab does not either.",
  );
  expect(fetched).toEqual([]);
  expect(await find("https://other.test/app.js:1:1", "<anonymous>:1:1")).toEqual({});
});

test.each([
  [naming("app.js.map"), /relative address.*build\.sourcemap to "inline"/],
  [naming(`${CDN}/gone.map`), /gone\.map could not be read: the server answers with HTTP 404/],
  [naming(`${CDN}/page.map`), /it is not a source map/],
  [inlined("{}"), /^The inline source map could not be read: it is not a source map/],
  [inlined(mapOf(undefined, { mappings: 7 })), /it is not a source map/],
])("a map that is of no use is named with the reason: %#", async (script, reason) => {
  const { at, place } = await setUp({ script, files: { "/page.map": "<html>" } }).find("INLINE:1:11");
  expect([at, place.unmapped]).toEqual(["view.html:2:22", expect.stringMatching(reason)]);
});

test("a bundle without a map shows the code around the column, and how to turn maps on", async () => {
  const { at, place } = await setUp({ script: BUNDLE }).find("INLINE:1:1201");
  const [code, caret, advice] = detailsOf(place);
  expect(at).toBe("view.html:2:1212");
  expect(code).toMatch(/^2 \| …(a\(\);){15}draw\(r\.first\);[b();]+…$/);
  expect(caret.indexOf("^")).toBe(code.indexOf("draw"));
  expect(advice).toContain("build it with a source map");
});

test("a script that was written by hand needs no map, and counts before a bundle", async () => {
  const script = `\nconst text = "//# source${"MappingURL"}=a.map";\nnull.x;`;
  const { find } = setUp({ script, files: { "/chart.js": BUNDLE } });
  expect(await find(`${CDN}/chart.js:1:9`, "INLINE:3:6")).toEqual({
    at: "view.html:4",
    place: { file: "view.html", inView: true, line: 4, column: 6, code: { before: "null.", after: "x;" } },
  });
});
