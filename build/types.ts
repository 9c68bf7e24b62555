// Writes a `.d.ts` for each of the package's exports, with the types that it borrows from bundled libraries.
import { build } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { EXPORTS } from "./exports";
import { EXTERNAL } from "./node-program";

await build({
  input: EXPORTS,
  external: [...EXTERNAL, /^node:/],
  plugins: [dts({ emitDtsOnly: true })],
  checks: { pluginTimings: false },
  // Zod's types compile only with its `ts-ignore` comments, which bundling drops.
  output: { dir: "dist/types", cleanDir: true, postBanner: "// @ts-nocheck" },
});
