// Usage: node stdio.js specimen.json [v1|v2|modern-only]
import { createServerV1, createServerV2 } from "./specimen.js";

const [path, flavour = "v2"] = process.argv.slice(2);

if (flavour === "v1") {
  const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
  await (await createServerV1(path)).connect(new StdioServerTransport());
} else {
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(() => createServerV2(path), { legacy: flavour === "modern-only" ? "reject" : "serve" });
}
