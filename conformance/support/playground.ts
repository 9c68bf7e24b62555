import sirv from "sirv";
import { test as base } from "./viewlab";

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
});

export const viewIn = (page) =>
  page.getByTitle("MCP App View").contentFrame().getByTitle("View").contentFrame();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const messages = (page) => page.getByRole("region", { name: "Messages" });
export const stage = (page) => page.getByRole("region", { name: "Stage" });
export const phase = (page) => stage(page).getByRole("status");

export const recordings = (page) => page.getByRole("region", { name: "Recordings" });

/** Waits for a Recording to take the stage, since a wait inside the View before it would end with its frame. */
export async function recordedView(page) {
  await stage(page)
    .getByText(/ timing$/)
    .waitFor({ timeout: 60_000 });
  return viewIn(page);
}

/** Opens the site with a bare View on the stage and the Recordings panel beside it. */
export async function openWithView(page, site, html) {
  await page.goto(site);
  await button(page, "Pause").click();
  const file = { name: "show.html", mimeType: "text/html", buffer: Buffer.from(html) };
  await page.locator("header input[type=file]").setInputFiles(file);
  await stage(page).getByText("show", { exact: true }).waitFor();
  await phase(page).getByText("Done").waitFor();
  await button(page, "Recordings").click();
  await recordings(page).waitFor();
}
