// Installs the browsers that the specs need and this machine lacks.
import { execSync } from "node:child_process";
import which from "which";
import { findInstalled, findPlaywrightBuild } from "../../src/driver/browsers/find";

const DEBIAN_PACKAGES = {
  chromium: "chromium chromium-headless-shell fonts-dejavu-core",
  firefox: "firefox-esr",
  webkit: "webkit2gtk-driver xvfb xauth",
};

const missing = [];
for (const name of Object.keys(DEBIAN_PACKAGES))
  if (!findInstalled(name) && !(await findPlaywrightBuild(name))) missing.push(name);
if (missing.length > 0) {
  const canUseApt = process.getuid?.() === 0 && which.sync("apt-get", { nothrow: true });
  const packages = missing.map((name) => DEBIAN_PACKAGES[name]).join(" ");
  const install = canUseApt
    ? `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${packages}`
    : `npx playwright-core install ${missing.join(" ")}`;
  execSync(install, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
