import { McpUiHostCapabilitiesSchema } from "@modelcontextprotocol/ext-apps/app-bridge";
import { expect, test } from "vitest";
import { PROFILES } from "./built-in";
import { contentSecurityPolicy } from "./csp";
import { traitsOf } from "./profile";
import { dimensionsOf, settingOf } from "./setting";

const under = (id, meta = {}, rest = {}) =>
  settingOf(traitsOf(PROFILES.find((profile) => profile.id === id)), { html: "", meta, ...rest });

test("Claude's policy is the one that was captured, but for 'self' and forms", () => {
  const { domains, allowances } = under("claude", {
    csp: {
      connectDomains: ["https://api.test"],
      resourceDomains: ["https://cdn.test"],
      frameDomains: ["https://frame.test"],
      baseUriDomains: ["https://base.test"],
    },
  });
  const assets = "https://cdn.test https://assets.claude.ai";
  expect(contentSecurityPolicy(domains, { allowances }).split("; ")).toEqual([
    "default-src 'none'",
    `script-src 'unsafe-inline' ${assets} 'unsafe-eval' 'wasm-unsafe-eval' blob: data:`,
    `worker-src ${assets} blob:`,
    `style-src 'unsafe-inline' ${assets}`,
    `img-src data: ${assets} blob:`,
    `media-src data: ${assets} blob:`,
    `font-src ${assets}`,
    "connect-src https://api.test",
    "frame-src blob: data:",
    "base-uri 'none'",
    "object-src 'none'",
    "form-action 'none'",
  ]);
});

test("a host reports the permissions that it grants and the domains that enter its policy", () => {
  const meta = {
    permissions: { camera: {}, teleport: {} },
    csp: { connectDomains: ["https://a.test", "*", 7], frameDomains: ["https://b.test"] },
  };
  const { capabilities } = under("spec", meta);
  expect(McpUiHostCapabilitiesSchema.parse(capabilities).sandbox).toEqual({
    permissions: { camera: {} },
    csp: { connectDomains: ["https://a.test"], frameDomains: ["https://b.test"] },
  });
  expect(under("copilot", meta).capabilities.sandbox).toEqual({
    permissions: {},
    csp: { connectDomains: ["https://a.test"] },
  });
  expect(under("goose", meta).permissions).toEqual({});
  expect(under("goose", meta).capabilities).not.toHaveProperty("sandbox");
});

test("openai/widgetCSP counts only under a host that understands it", () => {
  const openaiCsp = { connectDomains: ["https://a.test"] };
  expect(under("chatgpt", {}, { openaiCsp }).domains.connectDomains).toEqual(["https://a.test"]);
  expect(under("spec", {}, { openaiCsp }).domains.connectDomains).toEqual([]);
});

test("Copilot can switch to fullscreen, but does not say so", () => {
  const { context, displayModes } = under("copilot");
  expect(context).not.toHaveProperty("availableDisplayModes");
  expect(displayModes).toContain("fullscreen");
});

test.each([
  ["spec", { preferredDisplayMode: "fullscreen" }, "fullscreen"],
  ["spec", { preferredDisplayMode: "fullscreen", availableDisplayModes: ["inline"] }, "inline"],
  ["spec", { preferredDisplayMode: "sidebar" }, "inline"],
  ["claude", { preferredDisplayMode: "fullscreen" }, "inline"],
])("under %s, a View with %j starts %s", (id, meta, mode) => {
  expect(under(id, meta).context.displayMode).toBe(mode);
});

test("fonts and maxWidth are sent where the host sends them", () => {
  const [claude, chatgpt] = [under("claude"), under("chatgpt")];
  expect(claude.context.styles.css.fonts).toContain("@font-face");
  expect(chatgpt.context.styles).not.toHaveProperty("css");
  expect(dimensionsOf(claude, claude.container)).toEqual({ width: 720, maxHeight: 5000 });
  expect(dimensionsOf(chatgpt, chatgpt.container)).toEqual({ maxWidth: 768, height: 695 });
});
