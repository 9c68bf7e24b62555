import { expect, test } from "vitest";
import { contentSecurityPolicy, isDeclared } from "./csp";

test("no entry can loosen the policy", () => {
  const resourceDomains = [
    "'unsafe-eval'",
    "*",
    "https:",
    "blob:",
    "https://a.test; connect-src *",
    "https://a.test *",
    7,
  ];
  expect(contentSecurityPolicy({ resourceDomains, connectDomains: "*" })).toBe(
    contentSecurityPolicy(undefined),
  );
});

test("offline keeps only loopback origins", () => {
  const connectDomains = ["https://a.test", "http://127.0.0.1:8080", "http://127.0.0.1.a.test"];
  expect(contentSecurityPolicy({ connectDomains })).toContain(`connect-src ${connectDomains.join(" ")};`);
  expect(contentSecurityPolicy({ connectDomains }, { offline: true })).toContain(
    "connect-src http://127.0.0.1:8080;",
  );
});

test.each([
  ["https://a.test", "https://a.test/x", true],
  ["https://a.test", "https://a.test:8443/", false],
  ["https://*.a.test", "https://b.a.test/", true],
  ["https://*.a.test", "https://a.test/", false],
  ["https://a.test/lib/", "https://a.test/other", false],
  ["http://localhost:*", "http://localhost:3000/", true],
])("%s covers %s: %s", (entry, url, covers) => {
  expect(isDeclared({ resourceDomains: [entry] }, "script-src-elem", url)).toBe(covers);
});
