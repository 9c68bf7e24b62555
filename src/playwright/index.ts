// The export "mcp-viewlab/playwright".
export type { Message, MessageFilter } from "../fixture/messages";
export { conformanceTests } from "./conformance-tests";
export { expect } from "./expect";
export type { Answers, CallOptions, ConformOptions, MountOptions, Target, ViewlabOptions } from "./options";
export { test, type ViewlabFixtures } from "./test";
export type { View } from "./view";
