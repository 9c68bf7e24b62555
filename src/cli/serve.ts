import { once } from "node:events";
import { join } from "node:path";
import { Command } from "commander";
import { EXAMPLE_NAMES, exampleNamed, viewPathOf } from "../apps/examples";
import { SITE_DIRECTORY } from "../driver/serve-job";
import { about } from "../files/files";
import { interruption, print } from "./output";
import { parsePort } from "./numbers";

export const serveCommand = new Command("serve")
  .description("run a built-in app as an MCP server, on stdio by default")
  .argument("<app>", EXAMPLE_NAMES.join(" | "))
  .option("--http <port>", "serve Streamable HTTP on this loopback port (0: any free one)", parsePort)
  .action(async (app: string, { http: port }: { http?: number }) => {
    const name = exampleNamed(app);
    // Loaded only now, since the server SDK would slow the start of every other command.
    const { serveHttp, startExample } = await import("../driver/serve-example");
    const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
    const factory = await startExample(name, join(SITE_DIRECTORY, viewPathOf(name)));
    if (port === undefined) return void serveStdio(factory);

    const interrupted = once(interruption(), "abort");
    const server = await about(`Port ${port}`, () => serveHttp(factory, port));
    await print(`The ${name} server is at ${server.url}\n`);
    await interrupted;
    server.close();
  });
