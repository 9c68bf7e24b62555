// The providers' own SDKs, through `viewlab record`, to loopback mocks.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import { expect } from "@playwright/test";
import OpenAI from "openai";
import { asEventStream, callEvents, KEY } from "../src/recording/streams.fixture";
import { anthropicAnswer, openAiAnswer, provider, refuse, send } from "./support/provider";
import { finished, start, startWithTinyFiles, test as base, viewlab } from "./support/viewlab";

const FRAGMENTS = ['{"city":', '"東京"}'];
const PAUSE_MS = 300;
const QUESTION = { model: "m", max_tokens: 9, messages: [{ role: "user", content: "Hi" }] };

const test = base.extend({
  /** Starts the proxy. `stop` interrupts it, and gives what it said and saved. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  record: async ({}, use, testInfo) => {
    const folder = testInfo.outputPath("recordings");
    let child;
    await use(async (upstream) => {
      child = start("record", upstream, "--output", folder);
      let said = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (said += text));
      const [baseURL] = /http\S+/.exec((await once(child.stdout, "data"))[0]);
      async function stop() {
        child.kill("SIGINT");
        expect((await once(child, "close"))[0]).toBe(0);
        const files = readdirSync(folder)
          .filter((name) => name !== ".gitignore")
          .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
        expect(said + files.join()).not.toContain(KEY);
        return { said, saved: files.map((file) => JSON.parse(file)) };
      }
      return { baseURL, stop, options: { baseURL, apiKey: KEY, maxRetries: 0 } };
    });
    child?.kill();
  },
});

const post = (baseURL) => fetch(`${baseURL}/any`, { method: "POST", body: "{}", redirect: "manual" });

test("passes each delta on as it comes, and saves its time", async ({ listen, record }) => {
  const [requests, events] = [[], anthropicAnswer("../weather", FRAGMENTS)];
  let seenFirst;
  const upstream = provider(async (response) => {
    await Promise.all([
      send(response, ...events.slice(0, 3)),
      new Promise((resolve) => (seenFirst = resolve)),
    ]);
    await sleep(PAUSE_MS);
    response.end(events.slice(3).join(""));
  }, requests);
  const { options, stop } = await record(await listen(upstream));

  const stream = new Anthropic(options).messages.stream(QUESTION).on("inputJson", () => seenFirst());
  expect((await stream.finalMessage()).content).toMatchObject([{ input: { city: "東京" } }]);
  expect(requests).toMatchObject([
    { url: "/v1/messages", headers: { authorization: `Bearer ${KEY}` }, body: QUESTION },
  ]);

  const { saved } = await stop();
  expect(saved).toMatchObject([
    { origin: "captured", timing: "captured", calls: [{ arguments: { city: "東京" } }] },
  ]);
  const [first, second] = saved[0].calls[0].deltas;
  expect(second.atMs - first.atMs).toBeGreaterThanOrEqual(PAUSE_MS - 2);
});

test("keeps concurrent requests apart, under a base path, though the upstream compresses", async ({
  listen,
  record,
}) => {
  const requests = [];
  const upstream = provider((response, number) => {
    const body = openAiAnswer(`tool${number}`, FRAGMENTS).join("");
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(body));
  }, requests);
  const { options, stop } = await record(`${await listen(upstream)}/openai/v1/`);
  const askOnce = async () => {
    let text = "";
    for await (const { choices } of await new OpenAI(options).chat.completions.create({
      ...QUESTION,
      stream: true,
    }))
      text += choices[0].delta.tool_calls?.[0].function.arguments ?? "";
    return text;
  };

  expect(await Promise.all([askOnce(), askOnce()])).toEqual(Array(2).fill(FRAGMENTS.join("")));
  expect(requests[0]).toMatchObject({
    url: "/openai/v1/chat/completions",
    headers: { authorization: `Bearer ${KEY}` },
  });
  expect((await stop()).saved.map(({ calls }) => calls[0].name).sort()).toEqual(["tool1", "tool2"]);
});

test("records AWS's binary stream, and passes it on unchanged", async ({ listen, record }) => {
  const bytes = asEventStream(callEvents("bedrock", "weather", FRAGMENTS));
  const { baseURL, stop } = await record(await listen(provider((response) => response.end(bytes))));
  expect(Buffer.from(await (await post(baseURL)).arrayBuffer())).toEqual(bytes);
  expect((await stop()).saved).toMatchObject([
    { timing: "captured", calls: [{ arguments: { city: "東京" } }] },
  ]);
});

test("hands 401 and 429 to the SDK, and reports them without the key", async ({ listen, record }) => {
  const upstream = provider((response, number) =>
    number === 1
      ? refuse(response, 401, `Bad key ${KEY}`)
      : refuse(response, 429, "Slow down", { "retry-after": "7" }),
  );
  const { options, stop } = await record(await listen(upstream));
  const failure = () => new Anthropic(options).messages.create(QUESTION).catch((error) => error);
  expect(await failure()).toBeInstanceOf(Anthropic.AuthenticationError);
  expect((await failure()).headers.get("retry-after")).toBe("7");

  const { said, saved } = await stop();
  expect(said).toMatch(/HTTP 401: Bad key \[secret\]\n.*HTTP 429: Slow down/);
  expect(saved).toEqual([]);
});

test("saves the cut-off call when the upstream drops, and when it is interrupted", async ({
  listen,
  record,
}) => {
  let open;
  const upstream = provider((response) =>
    send((open = response), ...anthropicAnswer("weather", FRAGMENTS).slice(0, 3)),
  );
  const { baseURL, stop } = await record(await listen(upstream));
  const dropped = (await post(baseURL)).body.getReader();
  await dropped.read();
  open.destroy();
  await expect(dropped.read()).rejects.toThrow("terminated");
  await (await post(baseURL)).body.getReader().read();

  const { saved } = await stop();
  expect(saved).toMatchObject(
    Array(2).fill({ calls: [{ deltas: [{ text: FRAGMENTS[0] }], complete: false }] }),
  );
  expect(saved[0].error).toBe("The connection dropped.");
});

test("says when the upstream gives no answer", async ({ listen, record }) => {
  const upstream = await listen((request) => request.destroy());
  const { options, stop } = await record(upstream);
  await expect(new OpenAI(options).chat.completions.create(QUESTION)).rejects.toThrow(
    `502 ${upstream} cannot be reached`,
  );
  expect((await stop()).said).toContain("cannot be reached");
});

test("serves no other site", async ({ listen, record, page }) => {
  const paths = [];
  const upstream = await listen((request, response) => response.end(String(paths.push(request.url))));
  const { baseURL } = await record(upstream);
  const knock = async (url) => {
    for (const method of ["POST", "GET"]) await fetch(url, { method, mode: "no-cors" });
  };
  // Sandboxed, a page on loopback is as foreign as any on the web.
  const site = await listen((request, response) =>
    response
      .setHeader("content-security-policy", request.url === "/foreign" ? "sandbox allow-scripts" : "")
      .end("A page"),
  );
  await page.goto(`${site}/foreign`);
  await page.evaluate(knock, `${baseURL}/refused`);
  await page.evaluate(knock, `${upstream}/direct`);
  await fetch(`${baseURL}/refused`, { headers: { origin: "https://other.invalid" } });
  await page.goto(`${site}/own-app`);
  await page.evaluate(knock, `${baseURL}/own`);
  expect(paths).toEqual(["/direct", "/direct", "/own", "/own"]);
});

test("prints a Recording that it cannot save whole, and leaves no part of it", async ({
  listen,
}, testInfo) => {
  test.skip(process.platform === "win32", "It needs ulimit.");
  const city = "x".repeat(5000);
  const answer = anthropicAnswer("weather", [JSON.stringify({ city })]).join("");
  const upstream = await listen(provider((response) => response.end(answer)));
  const folder = testInfo.outputPath("recordings");
  const child = startWithTinyFiles("record", upstream, "--output", folder);
  const [banner] = await once(child.stdout, "data");
  const run = finished(child);
  await (await post(/http\S+/.exec(banner)[0])).text();
  child.kill("SIGINT");

  const { stdout, stderr } = await run;
  expect(stderr).toContain("could not be saved, so it follows on standard output");
  expect(JSON.parse(stdout).calls[0].arguments).toEqual({ city });
  expect(readdirSync(folder)).toEqual([".gitignore"]);
});

test("reaches no server but the one that was named", async ({ listen, record }) => {
  const strays = [];
  const other = await listen((request, response) => response.end(String(strays.push(request.url))));
  const upstream = await listen((_request, response) => response.writeHead(307, { location: other }).end());
  const { baseURL } = await record(upstream);
  const statusFor = async (options) => (await once(get(baseURL, options), "response"))[0].resume().statusCode;

  expect((await post(baseURL)).status).toBe(307);
  expect(await statusFor({ path: other.replace("http:", "") })).toBe(307);
  expect(await statusFor({ path: other })).toBe(403);
  expect(await statusFor({ headers: { host: new URL(other).host } })).toBe(403);
  expect(strays).toEqual([]);
  expect(await viewlab("record", KEY)).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/^The base URL must be a full address/),
  });
});
