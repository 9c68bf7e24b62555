import { EmptyResultSchema } from "@modelcontextprotocol/core";
import { expect } from "@playwright/test";
import { heal } from "../src/recording/heal";
import { recordedCall, settled, test } from "./support/mermaid";
import { THOROUGH, THOROUGH_ONLY } from "./support/thorough";

const CHAIN = "flowchart TD\n  A[Alpha] --> B[Beta]\n";
const FORK = `${CHAIN}  A --> C[Gamma]\n`;
const node = (view, id) => view.locator(`.node[data-id="${id}"]`);
const shot = (view) =>
  view.locator("#scene").evaluate((scene) => {
    const { a: scale, e: x, f: y } = new DOMMatrix(scene.style.transform);
    return { scale, x, y };
  });
/** Patching keeps an element's attributes in their old order, which means nothing. */
const picture = (view) =>
  view
    .locator("#scene")
    .evaluate((scene) =>
      [...scene.querySelectorAll("*")].map((element) =>
        [
          element.localName,
          element.textContent,
          ...[...element.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
        ].join(" "),
      ),
    );

/** Waits until the View has drawn all that it was sent. */
async function drawn(view, bridge) {
  await bridge.request({ method: "ping" }, EmptyResultSchema);
  await view.waitForFunction(() => !document.querySelector("#scene").ariaBusy);
}

/** Waits until the host has given the frame the height that the View asks for. */
const sized = (view) =>
  view.waitForFunction(() => Math.ceil(document.body.getBoundingClientRect().height) === innerHeight);

async function expectWhollyInView(view) {
  await expect
    .poll(() =>
      view.locator("#scene > svg").evaluate((svg) => {
        const [inner, outer] = [svg, svg.closest("#canvas")].map((element) =>
          element.getBoundingClientRect(),
        );
        return Math.min(
          inner.left - outer.left,
          inner.top - outer.top,
          outer.right - inner.right,
          Math.min(outer.bottom, innerHeight) - inner.bottom,
        );
      }),
    )
    .toBeGreaterThan(10);
}

/** The smallest size, on screen, of a label with words in it. */
const labelSize = (view) =>
  view.locator("#scene").evaluate((scene) => {
    const labels = [...scene.querySelectorAll("text")].filter((text) => /\p{L}/u.test(text.textContent));
    return Math.min(
      ...labels.map((label) => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a),
    );
  });
const expectLegible = (view) => expect.poll(() => labelSize(view)).toBeGreaterThan(10.9);

/** For each recording, a text that is drawn last. */
const LAST_TEXTS = {
  flowchart: "Roll back",
  pie: "Markup",
  ...(THOROUGH && {
    japanese: "別の支払い",
    class: "Film",
    state: "thirty",
    "entity-relationship": "email",
    gantt: "Settle in",
    mindmap: "quiet",
  }),
};

for (const [name, lastText] of Object.entries(LAST_TEXTS)) {
  test(`${name} grows without a blank or an error, and ends as it would unstreamed`, async ({ mount }) => {
    const { view, partial, deliver, bridge } = await mount();
    const { deltas, arguments: input } = recordedCall(name);
    await view.evaluate(() => {
      window.drawnFrames = [];
      new MutationObserver(() =>
        window.drawnFrames.push({
          parts: document.querySelectorAll("#scene *").length,
          problem: document.querySelector("#problem").textContent,
        }),
      ).observe(document.body, { childList: true, subtree: true });
    });
    let sent = 0;
    for await (const healed of heal(deltas.map(({ text }) => text))) {
      await partial(healed);
      // The View draws only the newest source, so a slow machine would skip all the others.
      if (++sent % Math.floor(deltas.length / 5) === 0) await drawn(view, bridge);
    }
    await drawn(view, bridge);
    const frames = await view.evaluate(() => window.drawnFrames);
    const parts = frames.map((frame) => frame.parts);
    expect(new Set(parts).size, name).toBeGreaterThan(2);
    expect(parts.slice(parts.findIndex(Boolean))).not.toContain(0);
    expect(frames.filter((frame) => frame.problem)).toEqual([]);

    await deliver(input);
    await settled(view, lastText);
    await expectLegible(view);
    const streamed = await picture(view);
    // Another type clears the canvas, so the second drawing is made from nothing.
    await bridge.sendToolInput({ arguments: { code: "timeline\n2027 : between" } });
    await expect(view.locator("#scene")).toContainText("between");
    await bridge.sendToolInput({ arguments: input });
    await expect.poll(() => picture(view)).toEqual(streamed);
  });
}

for (const reducedMotion of ["no-preference", "reduce"]) {
  test(`patches the drawing in place, with reduced motion at "${reducedMotion}"`, async ({ mount }) => {
    const { view, page, partial } = await mount();
    await page.emulateMedia({ reducedMotion });
    await partial({ diagram: CHAIN });
    await settled(view, "Beta");
    const alpha = await node(view, "A").elementHandle();
    const watch = await alpha.evaluateHandle((element) => {
      const seen = { places: new Set(), moves: new Set() };
      new MutationObserver((records) => {
        if (records.every(({ attributeName }) => attributeName === "aria-busy")) return;
        seen.places.add(element.getAttribute("transform"));
        for (const { effect } of document.getAnimations()) {
          const property = ["opacity", "strokeDasharray", "transform"].find(
            (name) => name in effect.getKeyframes()[0],
          );
          seen.moves.add(`${effect.target.closest("[data-id]")?.dataset.id ?? effect.target.id} ${property}`);
        }
      }).observe(document.querySelector("#scene"), { attributes: true, subtree: true });
      return seen;
    });
    await partial({ diagram: FORK });
    await settled(view, "Gamma");

    expect(await alpha.evaluate((element) => element.isConnected)).toBe(true);
    const { places, moves } = await watch.evaluate((seen) => ({
      places: seen.places.size,
      moves: [...seen.moves],
    }));
    if (reducedMotion === "reduce") return expect({ places, moves }).toEqual({ places: 1, moves: [] });
    expect(places).toBeGreaterThan(2);
    expect(moves).toEqual(
      expect.arrayContaining(["C opacity", "L_A_C_0 strokeDasharray", "scene transform"]),
    );
    expect(moves).not.toContain("A opacity");
  });
}

test("keeps the last good picture, shows a fault only at the end, and lets the newest input win", async ({
  mount,
}) => {
  const { view, partial, deliver } = await mount();
  const broken = `${CHAIN}  B -->> [\n  B --> D\n`;
  await partial({ code: CHAIN });
  const good = await settled(view, "Beta");
  await partial({ code: broken });
  expect(await settled(view, "Beta")).toBe(good);
  await expect(view.getByRole("alert")).toBeHidden();

  await deliver({ code: broken });
  await expect(view.getByRole("alert")).toContainText("Line 3: Expected a node id");
  await expect(node(view, "B")).toBeVisible();

  await Promise.all([
    deliver(recordedCall("long").arguments, { content: [] }),
    deliver({ code: FORK }),
    partial({ code: CHAIN }),
  ]);
  await settled(view, "Gamma");
  await expect(view.locator(".node")).toHaveCount(3);
  await expect(view.getByRole("alert")).toBeHidden();
});

test(
  "follows the pen through a long diagram, and ends legible, with a way to all of it",
  THOROUGH_ONLY,
  async ({ mount }) => {
    const { view, partial, deliver, button } = await mount();
    const { code } = recordedCall("long").arguments;
    await partial({ code: code.slice(0, code.indexOf("player --> phone")) });
    await settled(view, "Television");
    await partial({ code: code.slice(0, code.indexOf("player --> web")) });
    await settled(view, "Phone");
    await expect(node(view, "phone")).toBeInViewport();
    await expect(node(view, "master")).not.toBeInViewport();
    await deliver({ code });
    await settled(view, "On call");
    await expectLegible(view);
    await expect(node(view, "master")).toBeInViewport();
    await expect.poll(() => view.evaluate(() => innerHeight)).toBeGreaterThan(2000);

    await button("Show all").click();
    await expectWhollyInView(view);
    await expect.poll(() => view.evaluate(() => innerHeight)).toBeLessThan(600);
    await button("Enlarge").click();
    await expectLegible(view);
  },
);

test(
  "on a phone, one finger moves a wide diagram sideways, and still scrolls the chat",
  THOROUGH_ONLY,
  async ({ mount }) => {
    const { view, page, deliver } = await mount({ width: 360 });
    await deliver(recordedCall("long").arguments);
    await settled(view, "On call");
    await sized(view);
    await expectLegible(view);
    const start = await shot(view);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    async function swipe(dx, dy) {
      for (const step of [0, 1, 2, 3, 4]) {
        const touchPoints = [{ x: 250 + (dx * step) / 4, y: 500 + (dy * step) / 4 }];
        await devtools.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await swipe(-120, 0);
    await expect.poll(() => shot(view)).toEqual({ ...start, x: expect.closeTo(start.x - 120) });
    await swipe(0, -200);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
    expect((await shot(view)).y).toBe(start.y);
  },
);

test("pans and zooms by mouse, touch and keyboard", THOROUGH_ONLY, async ({ mount }) => {
  const { view, page, deliver, button } = await mount();
  await deliver({ code: FORK });
  await settled(view, "Gamma");
  await sized(view);
  await settled(view, "Gamma");
  const fitted = await shot(view);
  const expectShot = (wanted) => expect.poll(() => shot(view)).toMatchObject(wanted);

  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, 100);
  await page.mouse.down();
  await page.mouse.move(150, 120, { steps: 3 });
  await page.mouse.up();
  // The wheel went to the page, as it does for someone scrolling down a chat.
  await expectShot({ scale: 1, x: expect.closeTo(fitted.x + 50), y: expect.closeTo(fitted.y + 20) });
  await page.mouse.wheel(0, -500);
  await expectShot({ scale: 2 });

  await page.keyboard.press("0");
  await expectShot(fitted);
  await page.keyboard.press("ArrowLeft");
  await expectShot({ x: expect.closeTo(fitted.x + 60) });
  await page.keyboard.press("+");
  await expectShot({ scale: expect.closeTo(1.3) });
  await button("Fit").click();
  await expectShot(fitted);

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  for (const [type, spread] of [
    ["touchStart", 40],
    ["touchMove", 80],
    ["touchMove", 120],
  ]) {
    const touchPoints = [360 - spread, 360 + spread].map((x, id) => ({ id, x, y: 120 }));
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expectShot({ scale: expect.closeTo(3) });
});

test(
  "is legible, and can be seen whole, in fixed, capped and narrow containers, fullscreen and pip",
  THOROUGH_ONLY,
  async ({ mount }) => {
    const { view, deliver, change, button, paramsOf } = await mount({ width: 360 });
    const expectHeight = (height) =>
      expect.poll(() => paramsOf("ui/notifications/size-changed").at(-1).height).toBe(height);
    async function expectBothViews() {
      await expectLegible(view);
      await button("Show all").click();
      await expectWhollyInView(view);
      await button("Enlarge").click();
    }
    await deliver(recordedCall("state").arguments);
    await settled(view, "Basket");
    await sized(view);
    const natural = await view.evaluate(() => innerHeight);
    expect(await view.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    for (const [dimensions, height] of [
      [{ height: 700 }, 700],
      [{ maxHeight: 240 }, 240],
      [{ maxHeight: 5000 }, natural],
    ]) {
      change({ containerDimensions: { width: 360, ...dimensions } });
      await expectHeight(height);
      await expectBothViews();
    }
    for (const [name, height] of [
      ["Fullscreen", 760],
      ["Picture in picture", 280],
      ["Picture in picture", natural],
    ]) {
      await button(name).click();
      await expectHeight(height);
      await expectBothViews();
    }
  },
);

test(
  "follows the host's theme and font, and gives a chosen theme its own ground",
  THOROUGH_ONLY,
  async ({ mount }) => {
    const { view, deliver, change } = await mount();
    const [canvas, shape] = [view.locator("#canvas"), node(view, "A").locator("rect")];
    await deliver({ code: CHAIN });
    await expect(shape).toHaveCSS("fill", "rgb(240, 241, 254)");
    change({ theme: "dark", styles: { variables: { "--font-sans": "monospace" } } });
    await expect(shape).not.toHaveCSS("fill", "rgb(240, 241, 254)");
    await expect(canvas).toHaveCSS("background-color", "rgb(25, 26, 31)");
    await expect(node(view, "A").locator("text")).toHaveCSS("font-family", "monospace");

    for (const input of [
      { code: FORK, theme: "light" },
      { code: `---\nconfig:\n  theme: forest\n---\n${CHAIN}  B --> Delta` },
    ]) {
      await deliver(input);
      await settled(view, input.theme ? "Gamma" : "Delta");
      await expect(canvas).toHaveCSS("background-color", "rgb(255, 255, 255)");
    }
  },
);
