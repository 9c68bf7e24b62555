import { findChromium, notFound } from "../../src/driver/browsers/find";

/** Playwright's workers read the config anew, and so pick these variables up. */
export default async function chooseChromium() {
  const full = await findChromium();
  if (!full) throw notFound("chromium");
  process.env.FULL_BROWSER = full;
  process.env.VIEWLAB_BROWSER = await findChromium({ headless: true });
}
