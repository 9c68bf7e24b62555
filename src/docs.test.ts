// The commands, configs and links in the docs must work. Commands are only parsed here: conformance/package.spec.ts
// runs those of the README and the CI guide.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import * as msw from "msw";
import { transformWithOxc } from "vite";
import { describe, expect, test } from "vitest";
import { descriptionSchema } from "./apps/architecture/description/schema";
import { program } from "./cli/program";
import { parseConfig, validated } from "./config/validate";
import { parseProfile } from "./profiles/profile";
import { parseUserObject } from "./recording/user-json";
import { baselineSchema } from "./report/baseline";

const PAGES = [
  ...readdirSync(".").filter((name) => name.endsWith(".md")),
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  "skills/viewlab/SKILL.md",
];

function tokensOf(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

const blocks = PAGES.flatMap((page) =>
  tokensOf(page, "code").map(({ lang, text }) => ({ page, lang, text })),
);

describe("commands", () => {
  // Parsing a command must not run it.
  for (const command of program.commands) command.action(() => {});
  for (const command of [program, ...program.commands]) command.configureOutput({ writeErr() {} });

  const parse = (args) => program.parse(args, { from: "user" });

  /** The arguments of each `viewlab` command in a block, as a shell would split them. */
  function commandsIn(text) {
    const lines = text
      .replaceAll("\\\n", " ")
      .matchAll(/(?:^|&&|\||\$ )\s*(?:\w+=\S+ +)*(?:npx (?:-\S+ )*)?viewlab (?=(.*))/gm);
    return [...lines].map(([, line]) => {
      const words = line.match(/(?:'[^']*'|"[^"]*"|\S)+/g);
      const end = words.findIndex((word) => /^(#|\d?>|\||&&|;)/.test(word));
      return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/(['"])(.*?)\1/g, "$2"));
    });
  }

  const commands = blocks.flatMap(({ page, text }) =>
    commandsIn(text).map((args) => [page, args.join(" "), args]),
  );

  test("are found, and split as a shell would", () => {
    expect(commands.length).toBeGreaterThan(30);
    expect(
      commandsIn(`A=1 npx --no-install viewlab check \\\n --args '{"a": 1}' > out && viewlab rules # all`),
    ).toEqual([["check", "--args", '{"a": 1}'], ["rules"]]);
  });

  test.each(commands)("%s: viewlab %s", (_page, _line, args) => void parse(args));

  test.each([
    ["chek", /unknown command/],
    ["check --no-such-option", /unknown option/],
    ["import stream.sse --pace slow", /is invalid/],
    ["screenshot view.html", /required option/],
    ["trace", /missing required argument/],
  ])("viewlab %s would be caught", (line, message) => {
    expect(() => parse(line.split(" "))).toThrow(message);
  });

  describe("in another program's MCP config", () => {
    const entries = blocks
      .filter(({ lang }) => lang === "json")
      .map(({ text }) => parseUserObject(text))
      .flatMap(({ mcpServers, servers }) => Object.values(mcpServers ?? servers ?? {}))
      .filter(({ args }) => args?.[0].endsWith("viewlab.js"));
    test.each(entries)("$args", ({ args }) => void parse(args.slice(1)));
  });
});

describe("configs", () => {
  async function validateScript(text) {
    const { code } = await transformWithOxc(text, "viewlab.config.ts");
    const body = code.replace(/^import .*$/gm, "").replace("export default", "return");
    const scope = {
      ...msw,
      defineConfig: parseConfig,
      fromEnv: () => "value",
      // Whichever variable an example reads is set.
      process: { env: new Proxy({}, { get: () => "value" }) },
    };
    new Function(...Object.keys(scope), body)(...Object.values(scope));
  }

  /** A block is a Viewlab config unless a key marks it as something else. */
  function validateJson(text) {
    const value = parseUserObject(text);
    if ("mcpServers" in value || "servers" in value) return; // Their commands are parsed above.
    if ("failures" in value) validated(baselineSchema, value);
    else if ("facts" in value) parseProfile(value);
    else if ("core" in value) descriptionSchema.parse(value);
    else parseConfig(value);
  }

  const scripts = blocks.filter(
    ({ text }) => text.includes("defineConfig(") && !text.includes("@playwright/test"),
  );
  const files = blocks.filter(({ lang }) => lang === "json");

  test("are found", () => {
    expect(scripts.length).toBeGreaterThan(4);
    expect(files.length).toBeGreaterThan(2);
  });

  test.each(scripts)("$page: script %#", ({ text }) => validateScript(text));
  test.each(files)("$page: JSON %#", ({ text }) => validateJson(text));

  test("a wrong one would be caught", async () => {
    await expect(validateScript('export default defineConfig({ host: ["spec"] });')).rejects.toThrow("host");
    expect(() => validateJson('{ "rules": { "size/nothing": "off" } }')).toThrow("size/nothing");
  });
});

describe("links", () => {
  /** The anchors that GitHub gives a page's headings. */
  function anchorsOf(page) {
    const slugs = tokensOf(page, "heading").map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
    return slugs.map((slug, index) => {
      const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
      return earlier > 0 ? `${slug}-${earlier}` : slug;
    });
  }

  function resolves(page, href) {
    const [path, anchor] = decodeURI(href).split("#");
    const file = path ? join(dirname(page), path) : page;
    return existsSync(file) && (!anchor || !file.endsWith(".md") || anchorsOf(file).includes(anchor));
  }

  test.each(PAGES)("%s", (page) => {
    const hrefs = [...tokensOf(page, "link"), ...tokensOf(page, "image")].map(({ href }) => href);
    expect(hrefs.filter((href) => !/^[a-z]+:/.test(href) && !resolves(page, href))).toEqual([]);
  });

  test.each(["docs/nothing.md", "docs/config.md#nothing", "#nothing"])("%s would be caught", (href) => {
    expect(resolves("README.md", href)).toBe(false);
  });
});
