// Usage: node faulty.js specimen.json <fault>. A sound server, until its tool is called.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createServerV1 } from "./specimen.js";

const [path, fault] = process.argv.slice(2);

async function repeat(text, times) {
  for (let count = 0; count < times; count++)
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

const notification = {
  jsonrpc: "2.0",
  method: "notifications/message",
  params: { level: "info", data: "Hi" },
};
const FAULTS = {
  async noise() {
    await repeat("Debugging\n".repeat(1000), 100);
    await repeat(`${JSON.stringify(notification)}\n`, 5000);
    console.log("{ called: true }");
    // It outlives the process group, and holds standard output open until the command has gone.
    const untilOrphaned = "setInterval(() => process.stdout.write('\\n'), 100)";
    spawn(process.execPath, ["-e", untilOrphaned], {
      detached: true,
      stdio: ["ignore", "inherit", "ignore"],
    });
  },
  "endless-line": () => repeat("x".repeat(2 ** 20), 200),
};

const server = await createServerV1(path);
const answer = server.fallbackRequestHandler;
server.fallbackRequestHandler = async (request) => {
  if (request.method === "tools/call") await FAULTS[fault]();
  return answer(request);
};
await server.connect(new StdioServerTransport());
