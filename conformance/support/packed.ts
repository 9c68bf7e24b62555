// The package as a user gets it: from a tarball, in a folder outside the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Returns the environment without the variables that npm, Playwright or a CI runner have set. */
export function cleanEnvironment(scratch) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|GITHUB_|INIT_CWD|FORCE_COLOR)/i.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    npm_config_cache: join(scratch, "npm-cache"),
    npm_config_audit: "false",
    npm_config_update_notifier: "false",
    npm_config_noproxy: "127.0.0.1",
  };
}

/**
 * Packs the built checkout into `viewlab/` in a scratch folder. Returns the request handler of a local npm
 * registry that serves the package's one dependency.
 */
export function pack(scratch) {
  const clone = join(scratch, "viewlab");
  const npmPack = (...args) =>
    execFileSync("npm", ["pack", "--silent", ...args], {
      cwd: clone,
      env: cleanEnvironment(scratch),
      encoding: "utf8",
    }).trim();
  // Pack a copy without scripts, or `prepare` would rebuild dist while other specs are using it.
  for (const name of ["dist", "docs", "README.md", "LICENSE"])
    cpSync(name, join(clone, name), { recursive: true });
  writeFileSync(join(clone, "package.json"), JSON.stringify({ ...manifestOf("."), scripts: {} }));
  npmPack();

  const dependency = resolve("node_modules/playwright-core");
  const manifest = manifestOf(dependency);
  const tarball = npmPack(dependency);
  return ({ url, headers }, response) => {
    if (url === `/${tarball}`) return response.end(readFileSync(join(clone, tarball)));
    if (url !== `/${manifest.name}`) return response.writeHead(404).end();
    const versions = {
      [manifest.version]: { ...manifest, dist: { tarball: `http://${headers.host}/${tarball}` } },
    };
    response.end(JSON.stringify({ name: manifest.name, versions }));
  };
}
