import { once } from "node:events";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import sirv from "sirv";
import { SOUND_VIEW, start, test as base } from "./viewlab";

export const test = base.extend({
  /** The built site on a static server, under a sub-path. */
  site: async ({ listen }, use) => {
    const serve = sirv("dist/site");
    const origin = await listen((request, response) => {
      if (!request.url.startsWith("/some/where/")) return response.writeHead(404).end();
      request.url = request.url.slice("/some/where".length);
      serve(request, response);
    });
    await use(`${origin}/some/where/`);
  },

  /** Runs `viewlab open` until the test ends, and gives the page's address. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  served: async ({}, use) => {
    const children = [];
    await use(async (...args) => {
      children.push(start("open", ...args));
      return /http\S+/.exec((await once(children.at(-1).stdout, "data"))[0])[0];
    });
    for (const child of children) child.kill();
  },
});

/** A View with no SDK that shows any arguments, and a short stream for it. */
export const PLAIN_VIEW = readFileSync(SOUND_VIEW, "utf8");
const DELTAS = ['{"title":"Pic', 'nic","n":1', '2,"items":["Br', 'ead"]}'];
const picnic = (deltaMs) => ({
  recording: {
    version: 1,
    origin: "synthesized",
    timing: "synthesized",
    calls: [
      {
        name: "show",
        deltas: DELTAS.map((text, index) => ({ text, atMs: deltaMs * index })),
        complete: true,
        arguments: JSON.parse(DELTAS.join("")),
      },
    ],
  },
  result: { content: [{ type: "text", text: "Packed." }], structuredContent: { count: 1 } },
});

/** Plays that stream to its end, into the plain View with this markup added. */
export async function playPicnic(page, site, addition = "", { deltaMs = 50 } = {}) {
  await openView(page, site, PLAIN_VIEW + addition, { choices: picnic(deltaMs) });
  await phase(page).getByText("Done").waitFor();
}

export async function downloadBy(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

export const viewIn = (page) =>
  page.getByTitle("MCP App View").contentFrame().getByTitle("View").contentFrame();
/** Polls, since Playwright's own wait inside a frame fails when a replay replaces that frame. */
export const expectInView = (page, text, { exact, timeout = 15_000 } = {}) =>
  expect(async () =>
    expect(await viewIn(page).getByText(text, { exact }).isVisible(), `"${text}" shows`).toBe(true),
  ).toPass({ timeout, intervals: [50] });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const turnTo = (page, name) => page.getByRole("tab", { name }).click();
export const row = (page, name) => messages(page).getByRole("option", { name });
export const detail = (page) => page.getByRole("article", { name: "Selected event" });
export const stillIn = (page) => page.getByTitle("Snapshot of the View").contentFrame();
export const messages = (page) => page.getByRole("region", { name: "Messages" });
export const stage = (page) => page.getByRole("region", { name: "Stage" });
export const phase = (page) => stage(page).getByRole("status");

export const apps = (page) => page.getByLabel("App", { exact: true });
export const recordings = (page) => page.getByRole("region", { name: "Recordings" });

/** Waits for a Recording to take the stage, and for its View to show this text. */
export async function expectRecorded(page, text, options) {
  await stage(page)
    .getByText(/ timing$/)
    .waitFor({ timeout: 60_000 });
  await expectInView(page, text, options);
}

export async function openFile(page, name, content) {
  await button(page, "Open your app").click();
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

export function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/**
 * Builds a link to a set-up without the playground's own code, so that a change of format fails the specs.
 */
export function linkTo(site, setup) {
  const json = JSON.stringify({ version: 1, choices: {}, host: {}, ...setup });
  return `${site}#setup=${deflateSync(json).toString("base64url")}`;
}

/** Opens the site on a bare View, which is far quicker than on an example. */
export async function openView(page, site, html, setup = {}) {
  await page.goto(linkTo(site, { source: { kind: "html", name: "show.html", html }, ...setup }));
  await button(page, "Run it").click();
}

/** Opens the site with a bare View on the stage and the Recordings panel beside it. */
export async function openWithView(page, site, html) {
  await openView(page, site, html);
  await phase(page).getByText("Done").waitFor();
  await turnTo(page, "Recordings");
  await recordings(page).waitFor();
}
