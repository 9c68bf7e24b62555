import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt } from "./excerpt";
import { Secrets } from "./secrets";

const KEY = "q7Zp4Lm9Xw2Rt8Vb5Nc3";
const base64 = (text, encoding = "base64") => Buffer.from(text).toString(encoding);

test.each([
  ["a variable", (all) => all.addVariables({ API_KEY: KEY })],
  ["a database's address", (all) => all.addVariables({ DATABASE_URL: `postgres://me:${KEY}@db/x` })],
  ["a flag", (all) => all.addCommand(["node", "s.js", "--api-key", KEY])],
  ["a flag with =", (all) => all.addCommand([`--token=${KEY}`])],
  ["docker's -e", (all) => all.addCommand(["docker", "run", "-e", `API_KEY=${KEY}`])],
  ["a shell's line", (all) => all.addCommand(["sh", "-c", `TOKEN="${KEY}" node s.js`])],
  ["a header in a command", (all) => all.addCommand(["--header", `Authorization: Bearer ${KEY}`])],
  ["an address in a command", (all) => all.addCommand(["mcp-remote", `https://a.test/?key=${KEY}`])],
  ["any header", (all) => all.addHeaders([["x-tenant", KEY]])],
  ["a scheme", (all) => all.addHeaders([["authorization", `Bearer ${KEY}`]])],
  ["Basic", (all) => all.addHeaders([["authorization", `Basic ${base64(`me:${KEY}`)}`]])],
  ["a cookie", (all) => all.addHeaders([["cookie", `theme=dark; sid=${KEY}`]])],
  ["a query", (all) => all.addAddress(new URL(`https://a.test/mcp?x=1&k=${KEY}`))],
  ["a bare query", (all) => all.addAddress(new URL(`https://a.test/mcp?${KEY}`))],
  ["a path", (all) => all.addAddress(new URL(`https://a.test/s/${KEY}/mcp`))],
])("knows a secret from %s", (_place, add) => {
  expect(add(new Secrets()).hide(`Bad ${KEY}.`)).toBe("Bad [secret].");
});

test("settings, and short or common values, are no secrets", () => {
  const secrets = new Secrets()
    .addVariables({ USE_AUTH: "true", TOKEN: "1", PASSWORD: "password", HOME: "/home/somebody1", KEY: "" })
    .addCommand(["node", "server.js", "--auth", "--verbose", "--port", "12345678"])
    .addHeaders([
      ["accept", "application/json"],
      ["x-team", "analytics"],
    ])
    .addAddress(new URL("https://a.test/mcp?version=2026-01-26&debug=1"));
  const text =
    "true 1 password /home/somebody1 server.js --verbose 12345678 application/json analytics 2026-01-26 sk-fading-circle1";
  expect(secrets.hide(text)).toBe(text);
});

test("a secret that is a word is hidden as a word, and leaves a file's structure alone", () => {
  const secrets = new Secrets().add("message", "baseline");
  const event = { kind: "message", scenario: "baseline", message: { text: "No messages for message" } };
  expect(secrets.hideIn(event)).toEqual({ ...event, message: { text: "No messages for [secret]" } });
});

test("hides keys of objects, keeps __proto__, and copies nothing without need", () => {
  const secrets = new Secrets().add(KEY);
  const value = JSON.parse(`{"${KEY}":[1,null],"__proto__":{"name":"${KEY}"},"clean":{"a":["b"]}}`);
  expect(JSON.stringify(secrets.hideIn(value))).toBe(JSON.stringify(value).replaceAll(KEY, "[secret]"));
  expect(secrets.hideIn(value.clean)).toBe(value.clean);
});

test("hides what is left of a secret in a shortened text", () => {
  const shortened = excerpt(`Key ${KEY}${"-".repeat(99)}${KEY}!`, 36);
  expect(new Secrets().add(KEY).hide(shortened)).toBe("Key [secret]…[secret]!");
});

test("hides a secret wherever a stream cuts it", () => {
  const json = JSON.stringify({ token: KEY, next: 1 });
  for (const size of [1, 3, 7, 25]) {
    const deltas = json.match(new RegExp(`.{1,${size}}`, "g")).map((text, atMs) => ({ text, atMs }));
    const hidden = new Secrets().add(KEY).hideIn({ deltas }).deltas;
    expect(hidden.map(({ text }) => text).join("")).toBe('{"token":"[secret]","next":1}');
    expect(hidden).toHaveLength(deltas.length);
  }
});

const anySecret = fc
  .string({ minLength: 12, maxLength: 60, unit: "grapheme-ascii" })
  .map((text) => `k1${text}z`);

test("any secret is hidden in each of its spellings", () => {
  const spellings = [
    String,
    encodeURIComponent,
    (text) => new URLSearchParams({ text }).toString().slice(5),
    (text) => JSON.stringify(text).slice(1, -1),
  ];
  fc.assert(
    fc.property(anySecret, fc.constantFrom(...spellings), (secret, spell) => {
      expect(new Secrets().add(secret).hide(`« ${spell(secret)} »`)).toBe("« [secret] »");
    }),
    { seed: 17, numRuns: 500 },
  );
});

test("base64 that holds a secret loses it, and can still be decoded", () => {
  const encodings = fc.constantFrom("base64", "base64url");
  fc.assert(
    fc.property(anySecret, fc.nat(5), encodings, (secret, indent, encoding) => {
      const text = `${" ".repeat(indent)}<${secret}>`;
      const hidden = new Secrets().add(secret).hide(base64(text, encoding));
      const decoded = Buffer.from(hidden, encoding).toString();
      expect(decoded).toMatch(/^ *<.{0,2}\*+.{0,2}>$/);
      expect(decoded).toHaveLength(text.length);
    }),
    { seed: 17, numRuns: 500 },
  );
});
