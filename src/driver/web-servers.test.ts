import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../files/folder.fixture";
import { SharedWebServers } from "../playwright/shared-web-servers";
import { planWebServers } from "../setup/web-servers";
import { freePort, listen } from "./listen.fixture";
import { isListening } from "./listening";
import { WebServers } from "./web-servers";

/** Answers with its process id, from `READY_MS` on. Before that, and under /mcp, it answers 404. */
const SERVER = `const readyAt = Date.now() + Number(process.env.READY_MS ?? 0);
require("node:http")
  .createServer(({ url }, response) =>
    response.writeHead(Date.now() < readyAt || url === "/mcp" ? 404 : 200, { connection: "close" }).end(String(process.pid)))
  .listen(process.env.PORT, "127.0.0.1");`;
const { signal } = new AbortController();

async function prepare() {
  const [port, folder] = [await freePort(), folderWith({ "server.cjs": SERVER })];
  const url = `http://127.0.0.1:${port}`;
  const servers = new WebServers();
  onTestFinished(() => servers.stop());
  // With a second command, the shell stays between Viewlab and the server.
  const plans = ({ env, ...given } = {}) =>
    planWebServers(
      {
        url: `${url}/mcp`,
        webServer: { command: "node server.cjs && exit", env: { PORT: String(port), ...env }, ...given },
      },
      folder,
    );
  return {
    url,
    folder,
    servers,
    plans,
    pid: async () => (await fetch(url)).text(),
    isUp: () => isListening(new URL(url)),
  };
}

test("a server is shared while its plan is the same, and ends with its shell", async () => {
  const { url, servers, plans, pid, isUp } = await prepare();
  await servers.provide(plans(), signal);
  const first = await pid();
  await servers.provide(plans({ url: `${url}/mcp` }), signal);
  expect(await pid()).toBe(first);
  await servers.provide(plans({ url, env: { READY_MS: "300" } }), signal);
  expect((await fetch(url)).status).toBe(200);
  expect(await pid()).not.toBe(first);
  await servers.stop();
  expect(await isUp()).toBe(false);
});

test("one that is already there is an error, or is reused and left running", async () => {
  const { servers, plans } = await prepare();
  const url = await listen((_request, response) => response.end());
  await expect(servers.provide(plans({ url }), signal)).rejects.toThrow("reuseExistingServer");
  await servers.provide(plans({ url, command: "exit 1", reuseExistingServer: true }), signal);
  await servers.stop();
  expect(await isListening(new URL(url))).toBe(true);
});

test("the output of one that ends early goes to the terminal, and not into the error", async () => {
  const { servers, plans } = await prepare();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  await expect(servers.provide(plans({ command: "echo No key && exit 3" }), signal)).rejects.toThrow(
    /^webServer: The command exited with code 3 before 127.0.0.1:\d+ was ready.$/,
  );
  expect(write).toHaveBeenCalledWith("The webServer printed:\n  | No key\n");
});

test("one that is late, or no longer wanted, is ended", async () => {
  const { url, servers, plans, isUp } = await prepare();
  const never = { url, env: { READY_MS: "1e9" } };
  await expect(servers.provide(plans({ ...never, timeout: 200 }), signal)).rejects.toThrow(
    "not ready after 0.2 s",
  );
  const aborter = new AbortController();
  const starting = servers.provide(plans(never), aborter.signal);
  await expect.poll(isUp).toBe(true);
  aborter.abort(new Error("Interrupted."));
  await expect(starting).rejects.toThrow("Interrupted.");
  expect(await isUp()).toBe(false);
});

test("Playwright's workers share a server until the last is done with it", async () => {
  const { folder, plans, pid, isUp } = await prepare();
  const testInfo = { config: { projects: [{ outputDir: folder }] }, timeout: 0, setTimeout() {} };
  const workers = [new SharedWebServers(), new SharedWebServers()];
  await Promise.all(workers.map((worker) => worker.provide(plans(), testInfo)));
  const shared = await pid();
  await expect(new SharedWebServers().provide(plans({ command: "other" }), testInfo)).rejects.toThrow(
    "another command",
  );
  await workers[0].release();
  expect(await pid()).toBe(shared);
  await workers[1].release();
  expect(await isUp()).toBe(false);
});
