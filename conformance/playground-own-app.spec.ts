// Bringing a server or a View of one's own.
import { renameSync, writeFileSync } from "node:fs";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect } from "@playwright/test";
import { createServerV2 } from "./servers/specimen.js";
import {
  button,
  downloadBy,
  expectInView,
  openView,
  phase,
  PLAIN_VIEW,
  test,
  turnTo,
} from "./support/playground";
import { THOROUGH_ONLY } from "./support/thorough";
import { stdio } from "./support/viewlab";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-expose-headers": "*",
};

async function connect(page, url, headers = "") {
  await page.getByLabel("Server URL").fill(url);
  await page.getByLabel("Headers").fill(headers);
  await button(page, "Connect").click();
}

test("connects to a server with a header, explains each failure, and keeps the header to itself", async ({
  page,
  site,
  server,
  listen,
}) => {
  const path = server({});
  const handle = toNodeHandler(createMcpHandler(() => createServerV2(path)));
  const withoutCors = await listen(handle);
  const origin = await listen((request, response) => {
    for (const header of Object.entries(CORS)) response.setHeader(...header);
    if (request.method === "OPTIONS") response.end();
    else if (request.headers.authorization === "Bearer s3cret") handle(request, response);
    else response.writeHead(401).end();
  });
  const alert = page.getByRole("dialog").getByRole("alert");
  await openView(page, site, PLAIN_VIEW);
  await button(page, "Open your app").click();

  await connect(page, `${withoutCors}/mcp`, "Authorization: Bearer s3cret");
  await expect(alert).toContainText("does not let this page read its answers (CORS)");
  await expect(alert.locator("code")).toHaveText(
    `viewlab open ${withoutCors}/mcp --header 'authorization: …'`,
  );
  await connect(page, await listen((request) => request.destroy()));
  await expect(alert).toContainText("Nothing answers");
  await connect(page, origin, "s3cret");
  await expect(alert).toHaveText("Write each header as Name: value, on a line of its own.");
  await connect(page, origin);
  await expect(alert).toContainText("HTTP 401");
  await connect(page, origin, "Authorization: Bearer wrong");
  await expect(alert).toContainText(/HTTP 401.*The token may be wrong/s);

  await connect(page, `${origin}/mcp?key=s3cret`, "Authorization: Bearer s3cret\n");
  await expectInView(page, "Picnic");
  await button(page, "Share").click();
  await expect(page.getByLabel("CI command")).toHaveValue(
    `npx --no-install viewlab check ${origin}/mcp --header 'authorization: …'`,
  );
  const trace = await downloadBy(page, () => button(page, "Export Trace").click());
  const stored = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  expect(stored).toContain(`${origin}/mcp`);
  expect(trace.text + stored).not.toContain("s3cret");

  const link = await page.getByLabel("Link").inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await button(page, "Connect").click();
  await expect(alert).toContainText("Give the header that it wants");
  await expect(page.getByLabel("Headers")).toHaveValue("authorization: ");
  await expect(page.getByLabel("Headers")).toBeFocused();
  await page.keyboard.insertText("Bearer s3cret");
  await button(page, "Connect").click();
  await expectInView(page, "Picnic");
});

test(
  "a new View replays as it is edited, and survives a reload and other files",
  THOROUGH_ONLY,
  async ({ page, site }) => {
    await openView(page, site, PLAIN_VIEW);
    await button(page, "Open your app").click();
    await button(page, "Write a new View").click();
    await page.getByLabel("The View's HTML").press("ControlOrMeta+End");
    await page.keyboard.insertText("<p>Mine</p>");
    await expectInView(page, "Mine");
    await expectInView(page, "4 things to pack.");

    await page.reload();
    await expectInView(page, "Mine");
    await expectInView(page, "Picnic");

    const dataTransfer = await page.evaluateHandle((html) => {
      const data = new DataTransfer();
      data.items.add(new File([html], "view.html"));
      return data;
    }, `${PLAIN_VIEW}<p>Dropped</p>`);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await expectInView(page, "Dropped");
    await button(page, "Open your app").click();
    await page.getByRole("button", { name: /^[\w-]+\.html \(written here\)/ }).click();
    await expectInView(page, "Mine");
  },
);

test("viewlab open replays a file on each save", async ({ page, write, served }) => {
  const path = write("view.html", PLAIN_VIEW);
  await page.goto(await served(path, "--args", '{"title":"Picnic"}'));
  await expect(phase(page)).toHaveText("Done");
  writeFileSync(path, `${PLAIN_VIEW}<p>Written</p>`);
  await expectInView(page, "Written");
  renameSync(write("temporary", `${PLAIN_VIEW}<p>Replaced</p>`), path);
  await expectInView(page, "Replaced");
  await page.reload();
  await expectInView(page, "Replaced");
  await expectInView(page, "Picnic");
});

test("arguments are edited against the tool's schema, and survive a reload", async ({
  page,
  server,
  served,
}) => {
  const inputSchema = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };
  await page.goto(await served(...stdio(server({ tool: { inputSchema } }))));
  await turnTo(page, "Edit");
  const [editor, edit] = [
    page.getByRole("textbox", { name: "Arguments" }),
    page.getByRole("region", { name: "Edit" }),
  ];
  await editor.fill('{"count": "many"}');
  await expect(edit.getByRole("status")).toHaveText(/count.*Expected "integer"/);
  await expect(edit.locator(".cm-lintRange-error")).toHaveText('"many"');
  await editor.fill('{"count": ');
  await expect(button(page, "Play this")).toBeDisabled();

  await editor.fill('{"count": 4711}');
  await editor.press("ControlOrMeta+Enter");
  await expectInView(page, "4711");
  await page.reload();
  await expectInView(page, "4711");
});
