// What is on the stage is one set-up and one call. Nothing of either is lost, or goes stale.
import { expect } from "@playwright/test";
import { withCors } from "./servers/cors.js";
import {
  apps,
  button,
  downloadBy,
  expectInView,
  messages,
  openFile,
  openView,
  paste,
  phase,
  PLAIN_VIEW,
  playPicnic,
  stage,
  stillIn,
  test,
  turnTo,
  viewIn,
} from "./support/playground";
import { THOROUGH_ONLY } from "./support/thorough";
import { viewsServer } from "./support/views-server";

const alert = (page) => stage(page).getByRole("alert");
const html = (page) => page.getByLabel("The View's HTML");
const tools = (page) => page.getByLabel("Tool", { exact: true });
const checks = (page) => page.getByRole("region", { name: "Checks" });

async function append(page, text) {
  await html(page).press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

async function playJson(page, part, value) {
  await turnTo(page, "Edit");
  await button(page, part).click();
  await page.getByRole("textbox", { name: part }).fill(JSON.stringify(value));
  await button(page, "Play this").click();
}

/** Waits for the View that takes the place of the present one. */
async function remount(page) {
  const old = await page.getByTitle("MCP App View").elementHandle();
  await turnTo(page, "Host");
  await button(page, "Remount").click();
  await old.waitForElementState("hidden");
}

/** A server with two tools, of which the second has side effects. It can be taken down. */
async function twoTools(listen) {
  const server = { calls: [], isDown: false, url: "" };
  const views = { first: PLAIN_VIEW, second: { html: `${PLAIN_VIEW}<p>Second View</p>`, writes: true } };
  const handle = withCors(viewsServer(views, (name) => void server.calls.push(name)));
  server.url = await listen((request, response) =>
    server.isDown ? request.destroy() : handle(request, response),
  );
  return server;
}

test("each View has its own name, input and history", THOROUGH_ONLY, async ({ page, site }) => {
  await playPicnic(page, site);
  await page.getByLabel("Speed").selectOption("256×");
  await paste(page, `<title>Packing list</title>${PLAIN_VIEW}`);
  await expect(apps(page).locator(":checked")).toHaveText("packing-list.html (written here)");
  await playJson(page, "Arguments", { title: "Tent" });
  await expectInView(page, "Tent");
  await playJson(page, "Result", { content: [{ type: "text", text: "Packed." }] });
  await expect(button(page, "Call the tool instead")).toBeVisible();
  await expectInView(page, "Done.");
  await button(page, "Share").click();
  const saved = await downloadBy(page, () => button(page, "Save as a case").click());
  await page.keyboard.press("Escape");
  await playJson(page, "Result", { content: [], isError: true });
  await expect(phase(page)).toHaveText("Failed");
  await button(page, "HTML").click();
  await append(page, "<p>View A</p>");

  // The edit has yet to be played, and must not win over what is pasted.
  await paste(page, `${PLAIN_VIEW}<p>View B</p>`);
  await expectInView(page, "View B");
  await expect(phase(page)).toHaveText("Done");
  await expect(apps(page).locator(":checked")).toHaveText("view.html (written here)");
  await expect(viewIn(page).locator("#fields")).toBeEmpty();
  await append(page, "<p>Undone</p>");
  await expectInView(page, "Undone");
  for (let count = 0; count < 3; count++) await html(page).press("ControlOrMeta+z");
  const { text } = await downloadBy(page, () => button(page, "Download").click());
  expect(text).toBe(`${PLAIN_VIEW}<p>View B</p>`);

  await page.reload();
  await expectInView(page, "View B");
  await button(page, "Open your app").click();
  await button(page, "packing-list.html (written here)").click();
  for (const shown of ["View A", "Tent", "That failed."]) await expectInView(page, shown);

  await openFile(page, saved.name, saved.text.replace("Tent", "From a case"));
  await expectInView(page, "From a case");
});

test("the chosen tool and the state of its call hold, and a call is made only when asked for", async ({
  page,
  listen,
  served,
}) => {
  const server = await twoTools(listen);
  const secondCalls = () => server.calls.filter((name) => name === "second").length;
  await page.goto(await served(server.url));
  await page.getByLabel("Speed").selectOption("256×");
  await tools(page).selectOption("second");
  await button(page, "Don't call").click();
  await expect(phase(page)).toHaveText("Refused");
  await expect(alert(page)).toContainText("You did not allow the call, so second has not run.");
  await remount(page);
  await expect(phase(page)).toHaveText("Refused");
  await expect(page.locator("body")).not.toContainText("--allow-call");
  await button(page, "Try again").click();
  await button(page, "Always, on this server").click();
  await expect(phase(page)).toHaveText("Done");

  await button(page, "Run checks").click();
  await expect(checks(page).getByRole("status")).toContainText("passed", { timeout: 60_000 });
  await expect(page.getByLabel("Results for")).toHaveValue("second");
  await checks(page).getByText("Explored 1 screen").click();
  await expect(page.getByTitle("Screen: At first").contentFrame().getByText("Second View")).toBeVisible();
  await expect(phase(page)).toHaveText("Done");
  await turnTo(page, "Host");
  await button(page, "Cancel halfway").click();
  await expect(phase(page)).toHaveText("Cancelled");
  await remount(page);
  await expectInView(page, "Cancelled.");
  await expect(phase(page)).toHaveText("Cancelled");
  expect(secondCalls()).toBe(1);

  await button(page, "Share").click();
  await expect(page.getByLabel("CI command")).toHaveValue(/ --tool second /);
  await page.reload();
  await expectInView(page, "Second View");
  await button(page, "Always, on this server").click();
  await playJson(page, "Arguments", { title: "Edited" });
  await expectInView(page, "Edited");
  await page.reload();
  await button(page, "Always, on this server").click();
  await expectInView(page, "Edited");
  await expect(tools(page)).toHaveValue("second");

  await paste(page, `${PLAIN_VIEW}<p>Another app</p>`);
  await expectInView(page, "Another app");
  await apps(page).selectOption("Mermaid: pie");
  await expect(stage(page)).toContainText("render-mermaid");
  await apps(page).selectOption("Your app");
  await button(page, "Always, on this server").click();
  await expectInView(page, "Edited");
  await expect(phase(page)).toHaveText("Done");

  server.isDown = true;
  await button(page, "Replay").click();
  await expect(phase(page)).toHaveText("Failed");
  await expect(alert(page)).toContainText("The server cannot be reached");
  await expect(alert(page)).not.toContainText(new URL(server.url).port);
  server.isDown = false;
  await button(page, "Reconnect").click();
  await button(page, "Call it").click();
  await expect(phase(page)).toHaveText("Done");
  await expect(alert(page)).toBeHidden();
});

test(
  "a link leads to the chosen tool, and a server that has stopped can be connected again",
  THOROUGH_ONLY,
  async ({ page, site, listen }) => {
    const server = await twoTools(listen);
    await openView(page, site, PLAIN_VIEW);
    await page.getByLabel("Speed").selectOption("256×");
    await button(page, "Open your app").click();
    await page.getByLabel("Server URL").fill(server.url);
    await button(page, "Connect").click();
    await tools(page).selectOption("second");
    await button(page, "Don't call").click();
    await button(page, "Share").click();
    const link = await page.getByLabel("Link").inputValue();
    await page.keyboard.press("Escape");
    await tools(page).selectOption("first");
    await expect(phase(page)).toHaveText("Done");

    server.isDown = true;
    await button(page, "Replay").click();
    await expect(alert(page)).toContainText(`The server at ${server.url} no longer answers.`);
    server.isDown = false;
    await button(page, "Reconnect").click();
    await expect(phase(page)).toHaveText("Done");

    await page.goto(link);
    await button(page, "Connect").click();
    await expectInView(page, "Second View");
  },
);

test("the page says why the command's server did not start, without its keys", async ({
  page,
  write,
  served,
}) => {
  const script = write("server.mjs", 'console.error("No database at", process.argv[2]); process.exit(3);');
  await page.goto(await served("--", process.execPath, script, "--api-key=s3cret-key"));
  await expect(alert(page)).toContainText(/exited with code 3.*No database at --api-key=\[secret\]/s);

  write("server.mjs", 'console.error("No table"); process.exit(4);');
  await button(page, "Try again").click();
  await expect(alert(page)).toContainText(/exited with code 4.*No table/s);
  await expect(alert(page)).not.toContainText("No database");
});

test("size and speed outlast a profile and a reload, and a Trace is shown alone", async ({ page, site }) => {
  await playPicnic(page, site);
  await button(page, "Share").click();
  const trace = await downloadBy(page, () => button(page, "Export Trace").click());
  await page.keyboard.press("Escape");
  await page.getByLabel("Speed").selectOption("32×");
  await turnTo(page, "Host");
  await page.getByLabel("Width").fill("1500");
  await button(page, "Fixed").click();
  await page.getByLabel("Profile").selectOption("vscode");
  await expectInView(page, "Done.");
  await page.reload();
  await expectInView(page, "Done.");
  const size = await viewIn(page)
    .locator("html")
    .evaluate(() => [innerWidth, innerHeight]);
  expect(size).toEqual([1500, 400]);
  await expect(stage(page).getByRole("note")).toContainText("1500 px wide, more than the stage");
  await expect(page.getByLabel("Speed")).toHaveValue("32");

  await openFile(page, trace.name, trace.text);
  await expect(stillIn(page).getByText("Picnic")).toBeVisible();
  await expect(apps(page).locator(":checked")).toHaveText(trace.name);
  await expect(page.getByTitle("MCP App View")).toHaveCount(0);
  // It was taken in the light theme, and its black text stays legible in the dark one.
  await button(page, "Dark theme").click();
  await expect(page.getByTitle("Snapshot of the View")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(button(page, "Back to live")).toBeHidden();
  await expect(button(page, "Run checks")).toBeDisabled();
  await apps(page).selectOption("show.html (from a link)");
  await expectInView(page, "Done.");
  await expect(messages(page)).toContainText("tool-result");
});

test(
  "a Mermaid edit outlasts a panel, a remount with no draft id, and Revert",
  THOROUGH_ONLY,
  async ({ page, site }) => {
    const view = viewIn(page);
    async function edit(label) {
      await button(view, "Edit").click();
      await view.getByRole("textbox").fill(`flowchart LR\n  A[${label}]`);
      await expect(view.locator("#scene")).toContainText(label);
    }
    await page.goto(site);
    await page.getByLabel("Speed").selectOption("256×");
    await apps(page).selectOption("Mermaid: cut off");
    await expectInView(page, "Cancelled.");
    await edit("Fixed");
    await turnTo(page, "Recordings");
    await page.getByLabel("Pace").waitFor();
    await button(view, "Revert").click();
    await button(view, "Undo revert").click();
    await expect(view.getByRole("textbox")).toHaveValue(/Fixed/);
    await remount(page);
    await expect(view.locator("#scene")).toContainText("Fixed");
    await expect(phase(page)).toHaveText("Cancelled");

    await apps(page).selectOption("Mermaid: flowchart");
    await expect(phase(page)).toHaveText("Done");
    const old = await page.getByTitle("MCP App View").elementHandle();
    await page.getByLabel("Profile").selectOption("chatgpt");
    await old.waitForElementState("hidden");
    await expect(phase(page)).toHaveText("Done");
    await edit("Changed");
    await remount(page);
    await expect(view.locator("#scene")).toContainText("Changed");
  },
);

test("what the first version kept in the browser opens whole", async ({ page, site }) => {
  const draft = (name, marker) => ({ version: 1, name, html: `${PLAIN_VIEW}<p>${marker}</p>`, editedAt: 5 });
  const job = {
    version: 1,
    source: { kind: "html", name: "view.html", html: PLAIN_VIEW },
    choices: { tool: "view", arguments: { title: "Kept" }, result: { content: [], isError: true } },
    draft: "b",
  };
  const databases = [
    ["viewlab-setup", "last", { job, host: { version: 1, host: { locale: "ja-JP", theme: "dark" } } }],
    ["viewlab-drafts", "drafts", { a: draft("other.html", "Older"), b: draft("view.html", "Newer") }],
  ];
  await page.route(`${site}empty`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${site}empty`);
  await page.evaluate(async (all) => {
    for (const [name, storeName, entries] of all) {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore(storeName);
        for (const [key, value] of Object.entries(entries)) store.put(value, key);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    }
  }, databases);

  await page.goto(site);
  for (const shown of ["Newer", "Kept", "That failed."]) await expectInView(page, shown);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await turnTo(page, "Host");
  await expect(page.getByLabel("Locale")).toHaveValue("ja-JP");
  await button(page, "Open your app").click();
  await button(page, "other.html (written here)").click();
  await expectInView(page, "Older");
});
