// Built into a script of its own, which `bundleView` puts into a View.
import * as sdk from "@modelcontextprotocol/ext-apps";

Object.assign(globalThis, { McpApps: sdk });
