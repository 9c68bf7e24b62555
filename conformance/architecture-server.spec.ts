import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "@playwright/test";
import fc from "fast-check";
import {
  descriptions,
  sample,
  SAMPLE_NAMES,
  textsOf,
} from "../src/apps/architecture/description/description.fixture";
import { ERAS } from "./support/apps";
import { connect, render, svgOf, test } from "./support/architecture";
import { THOROUGH_ONLY } from "./support/thorough";
import { start } from "./support/viewlab";

const POINTS_TO_HELP = /get_schema.*get_registry/s;

async function jsonFrom(client, name, toolArguments = {}) {
  return JSON.parse((await client.callTool({ name, arguments: toolArguments })).content[0].text);
}

test("the schema and the registries are tools and resources alike", async ({ client }) => {
  const read = async (uri) => JSON.parse((await client.readResource({ uri })).contents[0].text);
  const schema = await jsonFrom(client, "get_schema");
  expect(schema.required).toEqual(["title", "core"]);
  expect(await read("architecture://schema")).toEqual(schema);

  const { registries } = await jsonFrom(client, "list_registries");
  expect(registries.map(({ name }) => name)).toEqual(["sub-layers", "colors", "icons"]);
  for (const { name } of registries)
    expect(await read(`architecture://registries/${name}`)).toEqual(
      await jsonFrom(client, "get_registry", { name }),
    );

  const { families } = await jsonFrom(client, "get_registry", { name: "colors", family: "accessible" });
  expect(Object.keys(families)).toEqual(["accessible"]);
  expect(await client.callTool({ name: "get_registry", arguments: { name: "fonts" } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/sub-layers.*colors.*icons/) }],
  });
});

test("descriptions and errors lead the model to the schema and the registries", async ({ client }) => {
  const { tools } = await client.listTools();
  for (const name of ["validate", "render"])
    expect(tools.find((tool) => tool.name === name).description).toMatch(POINTS_TO_HELP);

  const ir = sample("minimal");
  expect(await jsonFrom(client, "validate", { ir })).toEqual({ valid: true, errors: [] });
  ir.core.subLayers[0].type = "backend";
  expect(await jsonFrom(client, "validate", { ir })).toMatchObject({
    valid: false,
    errors: [{ path: "core.subLayers[0].type", allowed: expect.arrayContaining(["services"]) }],
    help: expect.stringMatching(POINTS_TO_HELP),
  });
  expect((await render(client, ir)).content[0].text).toMatch(
    /core\.subLayers\[0\]\.type: "backend".*services/,
  );
  for (const wrong of [ir, {}, "text", undefined]) {
    expect(await render(client, wrong)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(POINTS_TO_HELP) }],
    });
  }
});

for (const era of Object.keys(ERAS)) {
  test(`keeps the last 20 linked renders, unlisted, for a ${era} client over HTTP`, async ({ serve }) => {
    const client = await connect(new StreamableHTTPClientTransport(await serve("architecture")), era);
    const links = [];
    for (let count = 0; count < 21; count++)
      links.push(...(await render(client, sample("large"), count === 1)).content);
    const [expired, oldest] = links;

    const { contents } = await client.readResource({ uri: oldest.uri });
    expect(contents).toMatchObject([
      { mimeType: "image/svg+xml", text: expect.stringMatching(/^<svg.*@font-face/s) },
    ]);
    expect(oldest).toMatchObject({ type: "resource_link", size: Buffer.byteLength(contents[0].text) });
    expect(JSON.stringify(await client.listResources())).not.toContain("architecture://render");
    for (const uri of [expired.uri, "architecture://render/unknown", "architecture://registries/fonts"])
      await expect(client.readResource({ uri })).rejects.toMatchObject({ code: -32602 });
    await client.close();
  });
}

test("the bytes on the wire are those in the docs", async () => {
  const child = start("serve", "architecture");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    return (await lines.next()).value;
  };
  const rows = [];
  try {
    await ask("initialize", {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "spec", version: "1" },
    });
    for (const [name, embedFonts] of SAMPLE_NAMES.flatMap((name) => [
      [name, false],
      [name, true],
    ])) {
      const line = await ask("tools/call", { name: "render", arguments: { ir: sample(name), embedFonts } });
      const { result } = JSON.parse(line);
      expect(result).toEqual({
        content: [expect.objectContaining({ type: name === "large" ? "resource_link" : "text" })],
      });
      const [{ type, text, size = Buffer.byteLength(text) }] = result.content;
      if (type === "resource_link") expect(line.length).toBeLessThan(400);
      const bytes = [size, Buffer.byteLength(line)].map((count) => count.toLocaleString("en"));
      rows.push(`| ${[name, embedFonts ? "yes" : "no", ...bytes, `\`${type}\``].join(" | ")} |`);
    }
  } finally {
    child.kill();
  }
  console.log(rows.join("\n"));
  expect(readFileSync("docs/architecture-app.md", "utf8").replace(/ +/g, " ")).toContain(rows.join("\n"));
});

/** Runs in the page. Each group is one box, with its outline first; a bare label has only the page around it. */
async function inspectSvg() {
  await document.fonts.ready;
  const pageBox = document.querySelector(".page").getBoundingClientRect();
  const texts = [...document.querySelectorAll("text")];
  const overflows = (text) => {
    const inner = text.getBoundingClientRect();
    const outer = text.parentElement.querySelector("rect, path")?.getBoundingClientRect() ?? pageBox;
    return (
      inner.left < outer.left ||
      inner.right > outer.right ||
      inner.top < outer.top ||
      inner.bottom > outer.bottom
    );
  };
  return {
    texts: texts.map((text) => text.textContent),
    overflowing: texts.filter(overflows).map((text) => text.outerHTML),
    foreign: document.querySelectorAll("parsererror, img, script").length,
    fonts: [...document.fonts].map(({ status }) => status),
  };
}

test(
  "in a browser, text stays text and stays in its box",
  THOROUGH_ONLY,
  async ({ client, page, listen }) => {
    let svg;
    const origin = await listen((_request, response) =>
      response.setHeader("content-type", "image/svg+xml").end(svg),
    );
    const irs = [...SAMPLE_NAMES.map(sample), ...fc.sample(descriptions, { seed: 2, numRuns: 6 })];
    for (const [ir, embedFonts] of irs.flatMap((ir) => [
      [ir, false],
      [ir, true],
    ])) {
      svg = await svgOf(client, await render(client, ir, embedFonts));
      await page.goto(origin);
      expect(await page.evaluate(inspectSvg)).toEqual({
        texts: expect.arrayContaining(textsOf(ir).map((text) => text.replaceAll("\n", " "))),
        overflowing: [],
        foreign: 0,
        fonts: embedFonts ? ["loaded", "loaded"] : [],
      });
    }
  },
);
