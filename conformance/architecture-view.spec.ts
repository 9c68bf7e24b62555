import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import sirv from "sirv";
import { sample } from "../src/apps/architecture/description/description.fixture";
import { heal } from "../src/recording/heal";
import { render, svgOf, test as base } from "./support/architecture";
import { apps, turnTo } from "./support/playground";
import { mountView } from "./support/scripted-host";
import { atLeast, THOROUGH_ONLY, HOST_RULES } from "./support/thorough";
import { check } from "./support/viewlab";

const test = base.extend({
  /** The View under the specification's policy, which blocks `data:` fonts and WebAssembly. */
  mount: ({ context, client }, use) =>
    use(async (options) => {
      const mounted = await mountView(context, client, "ui://architecture/view.html", options);
      const { bridge, view } = mounted;
      bridge.onreadresource = ({ uri }) => client.readResource({ uri });
      const play = async (ir, result) => {
        await bridge.sendToolInput({ arguments: { ir } });
        await bridge.sendToolResult(result ?? (await render(client, ir)));
      };
      const button = (name) => view.getByRole("button", { name, exact: true });
      return { ...mounted, play, button, cards: view.locator("main use"), title: view.locator("text.title") };
    }),
});

test("fills in box by box, and keeps the elements that it has drawn", async ({ mount }) => {
  const { bridge, view, cards, play, errors } = await mount();
  const [call] = JSON.parse(readFileSync("recordings/architecture/minimal.json", "utf8")).calls;
  let firstCard;
  for await (const partial of heal(call.deltas.map(({ text }) => text))) {
    await bridge.sendToolInputPartial({ arguments: partial });
    const begun = JSON.stringify(partial).match(/"name":"[^"]/g)?.length ?? 0;
    await expect(cards).toHaveCount(begun);
    if (begun > 0) firstCard ??= await cards.first().elementHandle();
  }
  await play(call.arguments.ir);
  await expect(view.getByRole("status")).toHaveText("3 components");
  expect(await firstCard.evaluate((card) => card.isConnected)).toBe(true);
  expect(errors).toEqual([]);
});

test("follows the link, shows it without its fonts, and downloads it with them", async ({
  mount,
  client,
}) => {
  const { bridge, view, cards, button, paramsOf } = await mount();
  await view.evaluate(() => {
    window.blocked = [];
    addEventListener("securitypolicyviolation", ({ blockedURI }) => window.blocked.push(blockedURI));
  });
  // No input is sent, so the picture can only have come through the link.
  const result = await render(client, sample("large"), true);
  await bridge.sendToolResult(result);
  await expect(cards).toHaveCount(44);

  await button("Download SVG").click();
  await expect
    .poll(() => paramsOf("ui/download-file"))
    .toMatchObject([{ contents: [{ resource: { text: await svgOf(client, result) } }] }]);
  expect(await view.evaluate(() => window.blocked)).toEqual([]);
});

test("draws the input itself when the link has expired, or the host cannot read it", async ({ mount }) => {
  const expired = {
    content: [{ type: "resource_link", name: "gone.svg", uri: "architecture://render/gone" }],
  };
  const able = await mount();
  await able.play(sample("large"), expired);
  await expect.poll(() => able.paramsOf("resources/read")).toHaveLength(1);
  await expect(able.cards).toHaveCount(44);

  const bare = await mount({ capabilities: {}, context: { availableDisplayModes: ["inline"] } });
  await bare.play(sample("large"));
  await expect(bare.cards).toHaveCount(44);
  await expect(bare.view.getByRole("button")).toHaveCount(2);
  expect([bare.paramsOf("resources/read"), able.errors, bare.errors]).toEqual([[], [], []]);
});

test("shows the server's errors, and nothing live from a result", async ({ mount }) => {
  const { view, play, title } = await mount();
  await play({ ...sample("minimal"), colorFamily: "neon" });
  await expect(view.getByRole("alert")).toContainText('colorFamily: "neon" is not allowed');

  const text = `<svg viewBox="0 0 99 99" onclick="1"><text class="title" y="20">Kept</text><script>1</script><image href="x"/></svg>`;
  await play(sample("minimal"), { content: [{ type: "text", text }] });
  await expect(title).toHaveText("Kept");
  await expect(view.locator("main :is([onclick], script, image)")).toHaveCount(0);
});

test("follows the theme, reflows in a narrow frame, zooms and goes fullscreen", async ({ mount }) => {
  const { page, view, play, change, button, title } = await mount();
  const svg = view.locator("main > svg");
  const shownWidth = async () => (await svg.boundingBox()).width;
  await play(sample("three-tier"));
  await expect(title).toHaveCSS("fill", "rgb(24, 32, 46)");
  change({ theme: "dark" });
  await expect(title).toHaveCSS("fill", "rgb(236, 238, 243)");

  await page.setViewportSize({ width: 360, height: 600 });
  await expect(svg).toHaveAttribute("viewBox", /^0 0 360 /);
  await button("Zoom in").click();
  await expect.poll(shownWidth).toBe(540);
  await button("Fullscreen").click();
  await expect(button("Exit fullscreen")).toBeVisible();
  // The host resizes the frame after it has announced the mode.
  await expect.poll(() => view.evaluate(() => innerHeight)).toBe(600);
  await view.getByText("Suggestions can fail").scrollIntoViewIfNeeded();
  await expect(view.getByText("Suggestions can fail")).toBeInViewport();
  await expect(button("Zoom out")).toBeInViewport();
});

test(
  "the server in the page embeds fonts, and tells Edit what is wrong with a description",
  THOROUGH_ONLY,
  async ({ page, listen }) => {
    await page.goto(await listen(sirv("dist/site")));
    await apps(page).selectOption("architecture/left-to-right");
    await page.getByLabel("Speed").selectOption("4×");
    const messages = page.getByRole("region", { name: "Messages" });
    await messages.getByText("ui/notifications/tool-result").click();
    await expect(messages).toContainText("data:font/woff2;base64,d09GMg");

    await turnTo(page, "Edit");
    const verdict = page.getByRole("region", { name: "Edit" }).getByRole("status");
    await expect(verdict).toContainText("The tool accepts these arguments.");
    const editor = page.getByRole("textbox", { name: "Arguments" });
    await editor.fill(JSON.stringify({ ir: { ...sample("minimal"), title: 7 } }));
    await expect(verdict).toContainText(/title.*string/s);
    await expect(page.getByRole("button", { name: "Play anyway" })).toBeEnabled();
  },
);

test("passes every rule", THOROUGH_ONLY, async () => {
  const { code, rulesThat } = await check("example:architecture", "--strict");
  expect([rulesThat("fail"), rulesThat("unknown"), code]).toEqual([[], [], 0]);
  expect(rulesThat("pass")).toContain("partials/progressive");
});

test("works under every host", async () => {
  test.slow();
  const { code, rulesThat } = await check(
    "example:architecture",
    "--strict",
    "--host",
    "all",
    ...atLeast(...HOST_RULES),
  );
  expect([rulesThat("fail"), rulesThat("unknown"), code]).toEqual([[], [], 0]);
  expect(rulesThat("pass")).toContain("result/renders");
});

test("the link in a large result can be read", async () => {
  const large = ["--recording", "recordings/architecture/large.json"];
  const { rulesThat } = await check("example:architecture", ...large, "--rule", "server/links-resolve");
  expect(rulesThat("pass")).toEqual(["server/links-resolve"]);
});
