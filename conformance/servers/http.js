// Usage: node http.js specimen.json <port>
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { createServerV2 } from "./specimen.js";

const [path, port] = process.argv.slice(2);

// A specimen that cannot be read ends the server before it listens.
await createServerV2(path);
createServer(toNodeHandler(createMcpHandler(() => createServerV2(path)))).listen(port, "127.0.0.1");
