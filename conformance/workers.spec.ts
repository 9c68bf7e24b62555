// No verdict depends on the number of workers.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { THOROUGH_ONLY } from "./support/thorough";
import { check, test } from "./support/viewlab";
import { onNotification, onResult, soundWith, verdictsByTool, viewsServer } from "./support/views-server";

const SEVERAL_MOUNTS = "partials/converges,context/theme,size/settles,teardown/remount";

test("each worker's View has the focus and its own storage, and a write goes out once", async ({
  listen,
}) => {
  const calls = [];
  const tools = { save: () => (calls.push("save"), "Saved"), read: () => (calls.push("read"), "Read") };
  const view = soundWith(`
    console.log(location.hostname.split(".")[1]);
    localStorage.mounts = Number(localStorage.mounts ?? 0) + 1;
    console.log("mount " + localStorage.mounts);
    const field = document.body.appendChild(document.createElement("button"));
    field.append("Field");
    field.focus();
    field.onblur = () => console.log("blurred");
    console.log(field.matches(":focus") ? "focused" : "blurred");
    ${onResult('for (const name of ["save", "read"]) post({ id: name, method: "tools/call", params: { name } });')}`);
  const folder = test.info().outputPath("results");
  const { rulesThat } = await check(
    ...["--workers", "3", "--allow-calls", "--save-run", "--output-dir", folder],
    ...["--rule", SEVERAL_MOUNTS],
    await listen(viewsServer({ view }, undefined, tools)),
  );

  const { traces } = JSON.parse(readFileSync(`${folder}/check.run.json`, "utf8")).tools[0].calls[0];
  const logs = Object.values(traces).map(({ scenario, events }) => ({
    scenario,
    texts: events.flatMap(({ kind, text }) => (kind === "console" ? text : [])),
  }));
  expect(logs.map(({ texts: [site] }) => site)).toEqual(expect.arrayContaining(["view", "view2"]));
  for (const { scenario, texts } of logs)
    expect(texts.slice(1), scenario).toEqual([scenario === "remount" ? "mount 2" : "mount 1", "focused"]);
  expect([rulesThat("pass").length, calls.toSorted()]).toEqual([4, ["read", "save"]]);
});

test("a View that hangs in one scenario costs no other its verdict", THOROUGH_ONLY, async ({ listen }) => {
  const view = soundWith(onNotification("host-context-changed", "if (data.params.theme) for (;;);"));
  const { report } = await check(
    ...["--workers", "2", "--no-traces", "--rule", "context/merges,size/settles,partials/converges"],
    await listen(viewsServer({ view })),
  );
  const verdictOn = (rule) => verdictsByTool(report, rule).view;
  expect(["context/merges", "size/settles", "partials/converges"].map(verdictOn)).toEqual([
    expect.stringMatching(/^unknown: The View hangs/),
    "pass",
    "pass",
  ]);
});
