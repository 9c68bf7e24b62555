// This file is built as a separate script, which `bundleView` inlines into a View.
import * as sdk from "@modelcontextprotocol/ext-apps";

Object.assign(globalThis, { McpApps: sdk });
