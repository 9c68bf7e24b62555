// Finds a browser for the specs, or installs one.
import { execSync } from "node:child_process";
import which from "which";
import { findChromium } from "../../src/driver/browsers/find";

export default async function ensureBrowser() {
  if (!(await findChromium())) {
    const canUseApt = process.getuid?.() === 0 && which.sync("apt-get", { nothrow: true });
    const install = canUseApt
      ? "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium chromium-headless-shell fonts-dejavu-core"
      : "npx playwright-core install chromium";
    execSync(install, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
  }
  // Workers read the config anew, and so pick these up.
  process.env.FULL_BROWSER = await findChromium();
  process.env.VIEWLAB_BROWSER = await findChromium({ headless: true });
}
