// The playground's Recordings panel. Models are loopback mocks.
import { once } from "node:events";
import { readFileSync, truncateSync } from "node:fs";
import { expect } from "@playwright/test";
import { asHar, asSse, callEvents, harEntry, KEY } from "../src/recording/streams.fixture";
import { harOf, heapOf, lightView, MB, recordingOf, SHAPES } from "./support/large-streams";
import {
  button,
  detail,
  downloadBy,
  expectInView,
  openWithView,
  paste,
  phase,
  expectRecorded,
  recordings,
  row,
  stage,
  test,
  turnTo,
} from "./support/playground";
import { anthropicAnswer, openAiAnswer, provider, refuse, send } from "./support/provider";
import { THOROUGH_ONLY } from "./support/thorough";
import { SOUND_VIEW, stdio, viewlab } from "./support/viewlab";

const VIEW = readFileSync(SOUND_VIEW, "utf8");
const FRAGMENTS = ['{"title":"Pic', 'nic <b>",', '"n":2}'];

const alert = (page) => recordings(page).getByRole("alert");
const kept = (page) => recordings(page).getByRole("listitem");
const importFiles = (page, ...paths) => page.getByLabel("Stream file").setInputFiles(paths);

const downloaded = async (page) =>
  (await downloadBy(page, () => kept(page).first().getByText("Download").click())).text;

async function ask(page, baseUrl, { api = "Anthropic", key = KEY, clickCount = 1 } = {}) {
  await page.getByRole("combobox", { name: "API" }).selectOption(api);
  await page.getByLabel("Base URL").fill(baseUrl);
  await page.getByLabel("Model", { exact: true }).fill("m");
  await page.getByLabel("Key").fill(key);
  await page.getByLabel("Prompt").fill("Plan a picnic");
  await button(page, "Ask").click({ clickCount, delay: clickCount > 1 ? 100 : 0 });
}

test("imports, plays, repaces, keeps and downloads a stream", async ({ page, site, write }) => {
  const bodies = [
    callEvents("anthropic", "other", ['{"title":"Other"}']),
    callEvents("bedrock", "show", FRAGMENTS),
  ];
  const har = write("chat.har", asHar(...bodies.map((events) => harEntry({ text: asSse(events) }))));
  await openWithView(page, site, VIEW);
  await importFiles(page, har);
  await expectRecorded(page, "Picnic <b>");
  await expect(stage(page)).toContainText("3 deltas, captured, with synthesized timing");
  await expect(kept(page).getByLabel("Call")).toHaveValue("1");
  await expect(stage(page).getByRole("note")).toBeHidden();

  await page.getByLabel("Pace").selectOption("Each value whole");
  await expect(stage(page)).toContainText("2 deltas, synthesized, with synthesized timing");
  await expect(phase(page)).toHaveText("Done");
  await kept(page).getByLabel("Call").selectOption("1. other (1 delta)");
  await kept(page).getByRole("button", { name: "Play" }).click();
  await expect(stage(page)).toContainText("1 delta,");
  await expectInView(page, "Other");
  await expect(stage(page).getByRole("note")).toHaveText("This stream calls other, but is played into show.");

  await page.reload();
  await turnTo(page, "Recordings");
  await expectInView(page, "Other");
  await expect(kept(page)).toContainText("On the stage");
  expect(await downloaded(page)).toBe((await viewlab("import", har)).stdout);

  await importFiles(page, write("second.sse", asSse(bodies[1])));
  await expect(kept(page)).toHaveCount(2);
  await button(page, "Delete").first().dblclick({ delay: 100 });
  await expect(kept(page)).toHaveText([/Deleted second/, /^(?!.*Deleted)/s]);
  await button(page, "Undo").click();
  await button(page, "Delete").nth(1).click();
  await expect(kept(page).nth(1)).toContainText("Deleted chat.har");
  await page.reload();
  await turnTo(page, "Recordings");
  await expect(kept(page)).toHaveText([/second/]);
});

test("takes pasted text, and names what is wrong with each bad file", async ({ page, site, write }) => {
  await openWithView(page, site, VIEW);
  await paste(page, openAiAnswer("show", FRAGMENTS).join(""));
  await expectRecorded(page, "Picnic <b>");

  const huge = write("huge.har", "");
  truncateSync(huge, 257 * MB);
  await importFiles(
    page,
    write("a.jsonl", '{}\n{"a":NaN}'),
    write("b.json", '{"error":{"message":"<i>Over quota"}}'),
    huge,
  );
  await expect(alert(page)).toHaveText([
    /^a.jsonl: Line 2 is not JSON/,
    /^b.json: .*no tool call.*<i>Over quota/,
    /^huge.har: .*256 MB/,
  ]);
  await expect(kept(page)).toHaveCount(1);
});

test("imports a 100 MB HAR away from the page", THOROUGH_ONLY, async ({ page, site, write }) => {
  await openWithView(page, site, VIEW);
  const worker = page.waitForEvent("worker");
  await importFiles(page, write("chat.har", harOf(100 * MB)));
  const closed = once(await worker, "close");
  await expectRecorded(page, "The end", { timeout: 60_000 });
  await closed;
});

test(
  "replays 1 MB without keeping its partials, and still shows each one",
  THOROUGH_ONLY,
  async ({ page, site, write }) => {
    await openWithView(page, site, lightView(VIEW));
    const before = await heapOf(page);
    await page.getByLabel("Speed").selectOption("256×");
    await importFiles(page, write("long.json", recordingOf(SHAPES["one long string"](MB))));
    await turnTo(page, "Messages");
    await expectRecorded(page, "The end", { timeout: 60_000 });
    await expect(phase(page)).toHaveText("Done");
    // The deltas alone take about 8 MB.
    expect((await heapOf(page)) - before).toBeLessThan(20 * MB);

    await page.getByLabel("Search messages").fill("tool-input-partial");
    await row(page, "tool-input-partial").first().click();
    await page.getByRole("listbox").press("End");
    await expect(detail(page)).toContainText(/tool-input-partial.*last: "The end"/s);
  },
);

for (const [api, answerOf, path, header] of [
  ["Anthropic", anthropicAnswer, "", { authorization: `Bearer ${KEY}` }],
  ["OpenAI-compatible", openAiAnswer, "/v1", { authorization: `Bearer ${KEY}` }],
]) {
  test(`streams an ${api} model's call into the View, and gives the key to nothing else`, async ({
    page,
    site,
    listen,
  }) => {
    const [requests, withKey, events] = [[], [], answerOf("show", FRAGMENTS)];
    const shown = events.findIndex((event) => event.includes("Pic")) + 1;
    let open;
    const origin = await listen(
      provider((response) => send((open = response), ...events.slice(0, shown)), requests),
    );
    page.on("request", (request) => {
      if (JSON.stringify([request.url(), request.headers(), request.postData()]).includes(KEY))
        withKey.push(request.url());
    });
    await openWithView(page, site, VIEW);
    await ask(page, origin + path, { api });

    await expectRecorded(page, "Pic", { exact: true });
    await expect(phase(page)).toHaveText("Streaming arguments");
    // Opening a panel plays nothing, which would abort the answer.
    await turnTo(page, "Messages");
    await turnTo(page, "Recordings");
    await expect(button(page, "Stop")).toBeVisible();
    await turnTo(page, "Messages");
    open.end(events.slice(shown).join(""));
    await expectInView(page, "Done.");
    await expect(stage(page)).toContainText("3 deltas, captured, with captured timing");
    expect(requests).toMatchObject([{ headers: header }]);
    expect(withKey).toEqual([origin + requests[0].url]);

    await turnTo(page, "Recordings");
    const file = await downloaded(page);
    expect(JSON.parse(file).calls).toMatchObject([
      { name: "show", arguments: { title: "Picnic <b>", n: 2 } },
    ]);
    const stored = await page.context().storageState({ indexedDB: true });
    expect(JSON.stringify(stored)).toContain("Plan a picnic");
    expect(file + JSON.stringify(stored) + page.url()).not.toContain(KEY);
  });
}

test("explains 401, 429, a dropped connection, CORS and a dead endpoint", async ({ page, site, listen }) => {
  let open;
  const answers = [
    (response) => refuse(response, 401, `Bad key ${KEY}`),
    (response) => refuse(response, 429, "Slow down", { "retry-after": "7" }),
    (response) => send((open = response), ...anthropicAnswer("show", FRAGMENTS).slice(0, 3)),
  ];
  const origin = await listen(provider((response, number) => answers[Math.min(number, 3) - 1](response)));
  await openWithView(page, site, VIEW);
  await ask(page, origin);
  await expect(alert(page)).toHaveText("The endpoint did not accept the key. (HTTP 401: Bad key [secret])");
  await button(page, "Ask").click();
  await expect(alert(page)).toContainText("Try again in 7 s.");

  await button(page, "Ask").click();
  await expectRecorded(page, "Pic", { exact: true });
  open.destroy();
  await expect(alert(page)).toHaveText("The connection dropped. What had arrived is kept.");
  await expectInView(page, "Cancelled.");
  await expect(kept(page)).toContainText("show (1 delta, cut off)");

  await button(page, "Ask").click();
  await expect(phase(page)).toHaveText("Streaming arguments");
  await Promise.all([once(open, "close"), button(page, "Cancel").click()]);
  await expect(alert(page)).toContainText("You stopped the answer.");

  const withoutCors = await listen((_request, response) => response.writeHead(403).end());
  await ask(page, withoutCors);
  await expect(alert(page)).toContainText(`That key was for ${origin}, so it was not sent.`);
  await button(page, "Ask").click();
  await expect(alert(page)).toContainText("refuses CORS");
  await ask(page, await listen((request) => request.destroy()), { key: "" });
  await expect(alert(page)).toContainText("cannot be reached");
});

test(
  "offers a model only the tools that it may see, and answers those that have no View",
  THOROUGH_ONLY,
  async ({ page, server, listen, served }) => {
    const requests = [];
    const answers = [anthropicAnswer("look-up", ["{}"]), anthropicAnswer("show-list", ['{"title":"Asked"}'])];
    const origin = await listen(
      provider((response, number) => response.end(answers[number - 1].join("")), requests),
    );
    await page.goto(await served(...stdio(server({}))));
    await stage(page).getByText("show-list").waitFor();
    await turnTo(page, "Recordings");
    await ask(page, origin, { clickCount: 2 });
    await expectRecorded(page, "Asked");
    await expect(recordings(page)).toContainText("The model first called look-up.");
    await expect(kept(page).getByLabel("Call")).toHaveValue("1");
    expect(requests.map(({ body }) => body.messages.length)).toEqual([1, 3]);
    expect(requests[1].body.messages[2].content).toMatchObject([
      { type: "tool_result", content: "look-up ran" },
    ]);

    const ui = { resourceUri: "ui://specimen/view.html", visibility: ["app"] };
    answers.push(anthropicAnswer("show-list", ["{}"]));
    await page.goto(await served(...stdio(server({ tool: { _meta: { ui } } }))));
    await stage(page).getByText("show-list").waitFor();
    await turnTo(page, "Recordings");
    await ask(page, origin);
    await expect.poll(() => requests.length).toBe(3);
    expect(requests[2].body.tools.map(({ name }) => name)).toEqual(["look-up", "save-list", "model-only"]);
  },
);
