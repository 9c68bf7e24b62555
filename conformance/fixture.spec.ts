// The Playwright fixture, used as the author of a View would use it.
import { readFileSync } from "node:fs";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { mergeTests } from "@playwright/test";
import { expect, test as fixture } from "mcp-viewlab/playwright";
import { createServerV2 } from "./servers/specimen.js";
import { SOUND_VIEW, SPECIMENS, stdio, test as support } from "./support/viewlab";

const test = mergeTests(fixture, support);
const PICNIC = { args: `${SPECIMENS}/arguments.json`, result: `${SPECIMENS}/result.json` };
const COUNTS = `${SPECIMENS}/views/counts.html`;
const THROWS = `${SPECIMENS}/broken/partials/no-errors.html`;

const command = (path) => ({ command: stdio(path).slice(1) });
const linesOf = (path) => readFileSync(path, "utf8").trim().split("\n");
const toldOf = async (view) =>
  (await view.messages({ from: "host", to: "view" })).flatMap(({ method }) => /tool-.*/.exec(method) ?? []);

test.use({ target: SOUND_VIEW });

test.describe("targets", () => {
  test("HTML as a string", async ({ mountView }) => {
    const view = await mountView({ target: readFileSync(SOUND_VIEW, "utf8"), args: { city: "Oslo" } });
    await expect(view.frame.getByRole("definition")).toHaveText("Oslo");
    await expect(view.frame.getByRole("status")).toHaveText("Done.");
  });

  test("a built-in example, with a recording", async ({ mountView }) => {
    const view = await mountView({ target: "example:mermaid", recording: "recordings/mermaid/pie.json" });
    await expect(view.frame.locator("#scene .pieCircle").first()).toBeVisible();
  });

  test("a stdio server, which the Views of a test share", async ({ mountView, server }, testInfo) => {
    const log = testInfo.outputPath("calls.log");
    const target = command(server({ log }));
    const views = await Promise.all(["one", "two"].map((title) => mountView({ target, args: { title } })));
    await expect(views[0].frame.getByRole("definition")).toHaveText("one");
    await expect(views[1].frame.getByRole("definition")).toHaveText("two");
    expect(linesOf(log).sort()).toEqual(['show-list {"title":"one"}', 'show-list {"title":"two"}']);
    const [first, second] = await Promise.all(views.map((view) => view.messages({ method: "initialize" })));
    expect(first).toHaveLength(1);
    expect(second).toEqual(first);
  });

  test("an HTTP server, whose key stays out of the Trace", async ({ mountView, server, listen }) => {
    const path = server({});
    const handle = toNodeHandler(createMcpHandler(() => createServerV2(path)));
    const url = await listen((request, response) =>
      request.headers.authorization === "s3cret" ? handle(request, response) : response.writeHead(401).end(),
    );
    await expect(mountView({ target: url })).rejects.toThrow("HTTP 401");

    const view = await mountView({ target: { url, headers: { authorization: "s3cret" } } });
    await expect(view.frame.getByRole("status")).toHaveText("Done.");
    expect(JSON.stringify(await view.trace())).not.toContain("s3cret");
  });

  test("a config's target, case and handlers", async ({ mountView, server, write, listen }) => {
    const api = await listen((_request, response) => response.writeHead(500).end());
    const content = { _meta: { ui: { csp: { connectDomains: [api] } } } };
    const cases = [
      { name: "idle", args: {} },
      { name: "online", args: { api } },
    ];
    const app = { ...command(server({ view: "fetches.html", content })), cwd: process.cwd(), cases };
    const viewlabConfig = write(
      "viewlab.config.ts",
      `import { http, HttpResponse } from "msw";
       const handlers = [http.all("*", ({ request }) => HttpResponse.text(request.method))];
       export default { targets: ${JSON.stringify({ app })}, handlers };`,
    );
    const view = await mountView({ viewlabConfig, target: "app", case: "online" });
    await expect(view.frame.locator("#list")).toHaveText("GET, POST, POST");
    await expect(mountView({ viewlabConfig, target: "app", case: "gone" })).rejects.toThrow(
      "It has: idle, online.",
    );
  });

  test("bad input is named", async ({ mountView, server }) => {
    for (const [options, message] of [
      [{ target: "missing.html" }, "missing.html: There is no such file."],
      [{ target: "view.txt" }, '"view.txt" is not a target'],
      [{ target: { comand: ["node"] } }, "Give exactly one of"],
      [{ host: "netscape" }, 'There is no host "netscape"'],
      [{ host: "all" }, "A View is mounted in one host"],
      [{ result: { text: "hi" } }, "This is not a tool result"],
      [{ arguments: {} }, 'There is no key "arguments"'],
      [{ context: { displayMode: "pip" } }, "Use setDisplayMode"],
      [{ target: { command: ["no-such-program"] } }, 'there is no command "no-such-program"'],
      [{ target: command(server({ crash: "Out of lemonade" })) }, /exited with code 3[^]*Out of lemonade/],
    ])
      await expect(mountView(options), String(message)).rejects.toThrow(message);
  });
});

test.describe("the call", () => {
  test("streams to a delta or a text, and then finishes", async ({ mountView }) => {
    const view = await mountView({ ...PICNIC, paused: true });
    expect(await toldOf(view)).toEqual([]);
    await view.streamTo(3);
    expect(await toldOf(view)).toHaveLength(3);

    await view.streamTo("Bread");
    const shown = await view.frame.locator("#fields").textContent();
    expect(shown).toContain("Bread");
    expect(shown).not.toContain("Lemonade");
    await expect(view.streamTo(1)).rejects.toThrow("cannot go back");
    await expect(view.streamTo(9999)).rejects.toThrow(`the stream has ${view.deltas.length}`);
    await expect(view.streamTo("Cake")).rejects.toThrow('never writes "Cake"');

    await view.sendInput();
    expect((await toldOf(view)).at(-1)).toBe("tool-input");
    await view.finish({ content: [], isError: true });
    await expect(view.frame.getByRole("status")).toHaveText("That failed.");
    await expect(view.streamTo(3)).rejects.toThrow("paused: true");
  });

  test("plays, pauses and is cancelled", async ({ mountView }) => {
    const view = await mountView({ args: { story: "and on ".repeat(5000) }, paused: true });
    await view.play({ speed: 2 });
    await expect(view.frame.getByRole("definition")).toContainText("and on");
    await view.pause();
    expect(await view.playback()).toMatchObject({ phase: "streaming", playing: false });
    await view.cancel();
    await expect(view.frame.getByRole("status")).toHaveText("Cancelled.");
    expect(await toldOf(view)).not.toContain("tool-input");
  });

  test("follows the host's manners", async ({ mountView }) => {
    const heldBack = await mountView({ ...PICNIC, host: "claude", paused: true });
    await heldBack.sendInput();
    expect(new Set(await toldOf(heldBack))).toEqual(new Set(["tool-input-partial"]));
    const atOnce = await mountView({ ...PICNIC, host: "goose" });
    expect(await toldOf(atOnce)).toEqual(["tool-input", "tool-result"]);
    expect((await atOnce.element.boundingBox()).width).toBe(581);
  });

  test("needs consent if the tool is not read-only", async ({ mountView, server }, testInfo) => {
    const log = testInfo.outputPath("calls.log");
    const target = command(server({ log, tool: { annotations: {} } }));
    await expect(mountView({ target, args: { n: 1 } })).rejects.toThrow('allowCalls: ["show-list"]');
    await mountView({ target, args: { n: 2 }, allowCalls: ["show-list"] });
    expect(linesOf(log)).toEqual(['show-list {"n":2}']);
  });
});

test.describe("the host", () => {
  const schemeOf = (view) =>
    view.frame
      .locator("html")
      .evaluate((root) => [root.style.colorScheme, matchMedia("(prefers-color-scheme: dark)").matches]);

  test.describe("in a dark, German project", () => {
    test.use({ colorScheme: "dark", locale: "de-DE" });

    test("starts so, and changes its context", async ({ mountView }) => {
      const view = await mountView();
      const [{ result }] = await view.messages({ method: "ui/initialize" });
      expect(result.hostContext).toMatchObject({ theme: "dark", locale: "de-DE" });
      expect(await view.frame.locator("html").evaluate(() => navigator.language)).toBe("de-DE");
      await expect.poll(() => schemeOf(view)).toEqual(["dark", true]);
      await view.changeContext({ theme: "light" });
      await expect.poll(() => schemeOf(view)).toEqual(["light", false]);
    });
  });

  test("changes the width and the display mode", async ({ mountView }) => {
    const view = await mountView();
    const width = () => view.frame.locator("html").evaluate(() => innerWidth);
    await view.setWidth(400);
    await expect.poll(width).toBe(400);
    expect(await view.setDisplayMode("fullscreen")).toBe("fullscreen");
    await expect.poll(width).toBe(1280);
  });

  test("tears down, and remounts with the storage and no second call", async ({
    mountView,
    server,
  }, testInfo) => {
    const log = testInfo.outputPath("calls.log");
    const view = await mountView({ target: command(server({ log, view: "counts.html" })), args: {} });
    await view.tearDown();
    expect(await view.messages({ method: "ui/resource-teardown" })).toMatchObject([{ result: {} }]);
    await expect(view.element.locator("iframe")).toHaveCount(0);
    await expect(view.changeContext({ theme: "dark" })).rejects.toThrow("has been removed");

    await view.remount();
    await expect(view.frame.locator("#mounts")).toHaveText("2");
    expect((await toldOf(view)).slice(-2)).toEqual(["tool-input", "tool-result"]);
    expect(linesOf(log)).toHaveLength(1);
  });

  test("answers the View's calls, or refuses them on purpose", async ({ mountView, server }) => {
    const answers = { "save-list": { content: [{ type: "text", text: "Scripted" }] } };
    const view = await mountView({
      target: command(server({ view: "counts.html" })),
      answers,
      allowCalls: false,
    });
    const saving = async (answer) => {
      await view.frame.getByText("Save", { exact: true }).click();
      await expect(view.frame.locator("#answer")).toContainText(answer);
    };
    await saving("Scripted");
    await saving("was not called");
    await view.answerWith("refusal");
    await saving("refused this request");
    expect(await view.messages({ from: "view", method: "tools/call" })).toMatchObject([
      { params: { name: "save-list" }, result: answers["save-list"] },
      { error: { code: -32000 } },
      { error: { code: -32000 } },
    ]);
  });

  test("mounts in the test's own page, if it asks for one", async ({ mountView, page }) => {
    const view = await mountView({ target: COUNTS });
    expect(view.element.page()).toBe(page);
    await view.frame.getByText("Save").focus();
    await page.keyboard.press("Tab");
    await expect(view.frame.getByText("Trip")).toBeFocused();
  });
});

test.describe("one test after another", () => {
  test.describe.configure({ mode: "serial" });
  let earlier;

  for (const turn of ["leaves state behind", "finds none of it"]) {
    test(turn, async ({ mountView }) => {
      const view = await mountView({ target: COUNTS });
      const page = view.element.page();
      const left = await view.frame.locator("html").evaluate(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const found = [window.left, document.cookie, document.querySelector(":hover"), localStorage.mounts];
        window.left = document.cookie = "left=behind";
        return found;
      });
      expect(left).toEqual([undefined, "", null, "1"]);
      expect(await page.context().cookies()).toEqual([]);
      await expect(page.locator("section")).toHaveCount(1);
      await view.frame.getByText("Save").hover();
      await page.context().addCookies([{ name: "left", value: "behind", url: "http://127.0.0.1/" }]);

      if (earlier) {
        expect(earlier.element.page()).toBe(page);
        await expect(earlier.messages()).rejects.toThrow("a test that has ended");
      }
      earlier = view;
    });
  }

  // The sandbox's proxy holds the policy, and may serve several tests.
  for (const [turn, declared] of [false, true, false].entries()) {
    test(`has its own policy, ${turn + 1}`, async ({ mountView, server, listen }) => {
      const origin = await listen((_request, response) => response.end());
      const content = { _meta: { ui: { csp: { resourceDomains: declared ? [origin] : [] } } } };
      const view = await mountView({ target: command(server({ content })) });
      const loading = (_root, src) =>
        new Promise((resolve) => {
          const script = Object.assign(document.createElement("script"), { src });
          script.onload = script.onerror = ({ type }) => resolve(type);
          document.body.append(script);
        });
      const outcome = await view.frame.locator("html").evaluate(loading, `${origin}/empty.js`);
      expect(outcome).toBe(declared ? "load" : "error");
      const violations = async () => (await view.trace()).events.filter(({ kind }) => kind === "violation");
      await expect.poll(violations).toHaveLength(declared ? 0 : 1);
    });
  }

  test("finds no frame early, in a host that mounts late", async ({ mountView }) => {
    const view = await mountView({ host: "goose", paused: true });
    await expect(view.element.page().locator("section iframe")).toHaveCount(0);
    await view.finish();
    await expect(view.frame.getByRole("status")).toHaveText("Done.");
  });
});

test.describe("faults", () => {
  test("errors that are allowed can be read", async ({ mountView }) => {
    const view = await mountView({ target: THROWS, ...PICNIC, allowErrors: /reading 'trim'/ });
    expect(await view.errors()).toContainEqual(expect.stringContaining("TypeError"));
  });

  test("a View without a handshake fails the mount", async ({ mountView }) => {
    await expect(mountView({ target: "<p>Hello</p>" })).rejects.toThrow("did not complete the handshake");
  });

  test("a View that hangs fails the step", async ({ mountView }) => {
    const target = readFileSync(SOUND_VIEW, "utf8").replace(
      '(state.textContent = "Cancelled.")',
      "{ for (;;); }",
    );
    const view = await mountView({ target, paused: true });
    await expect(view.cancel()).rejects.toThrow("The View hangs");
  });
});

test.describe("toConform", () => {
  test("takes a View for its target and call", async ({ mountView }) => {
    await expect(await mountView(PICNIC)).toConform({ rules: ["result/renders"], strict: true });
  });

  test("fails with the finding and its Trace", async () => {
    const checking = expect(THROWS).toConform({ ...PICNIC, rules: ["partials/no-errors"] });
    await expect(checking).rejects.toThrow(/It throws on [^]*viewlab open .*\.trace\.json/);
  });

  test("accepts what the baseline lists", async ({ write }) => {
    const known = { tool: "no-errors", rule: "partials/no-errors", host: "spec" };
    write("viewlab.baseline.json", JSON.stringify({ version: 1, failures: [known] }));
    const viewlabConfig = write("viewlab.config.json", "{}");
    await expect(THROWS).toConform({ ...PICNIC, rules: ["partials/no-errors"], viewlabConfig });
  });

  test("does not take a check that could not run for a View that does not conform", async () => {
    await expect(expect({ command: ["no-such-program"] }).not.toConform()).rejects.toThrow("no-such-program");
  });
});
