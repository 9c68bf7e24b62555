import { readFileSync, truncateSync } from "node:fs";
import { expect } from "@playwright/test";
import { check, SOUND_VIEW, SPECIMEN_DATA, SPECIMENS, test, viewlab } from "./support/viewlab";

const asOpenAiStream = (fragments) =>
  fragments
    .map((piece) => ({
      choices: [{ delta: { tool_calls: [{ index: 0, function: { name: "show", arguments: piece } }] } }],
    }))
    .map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`)
    .join("");

test("import prints a Recording that imports as itself, or the healed partials", async ({ write }) => {
  const stream = write("stream.sse", asOpenAiStream(['{"ti', 'tle":"Pic', 'nic"}']));
  const { stdout } = await viewlab("import", stream);
  expect(JSON.parse(stdout)).toMatchObject({
    origin: "captured",
    timing: "synthesized",
    calls: [{ arguments: { title: "Picnic" } }],
  });
  expect(
    (await viewlab("import", write("saved.json", Buffer.from(`\ufeff${stdout}`, "utf16le")))).stdout,
  ).toBe(stdout);
  expect((await viewlab("import", stream, "--partials")).stdout).toBe(
    '{}\n{"title":"Pic"}\n{"title":"Picnic"}\n',
  );
});

test("check replays each delta of a recording", async ({ write }) => {
  const stream = write("stream.sse", asOpenAiStream(['{"title":"a', "b", "c", "d", "e", "f", "g", 'h"}']));
  // No sampled shape of the title is "abc".
  const picky = readFileSync(SOUND_VIEW, "utf8").replace(
    "const rows",
    'if (fields.title === "abc") null.x; const rows',
  );
  const { report, said } = await check(
    write("view.html", picky),
    "--recording",
    stream,
    "--rule",
    "partials/no-errors",
  );
  expect(report.inputs).toEqual([
    { tool: "show", source: "recording", origin: "captured", timing: "synthesized", deltas: 8 },
  ]);
  expect(said("partials/no-errors")).toContain('{"title":"abc"}');
});

test("a cut-off recording leaves unknown what needs a result", async ({ write }) => {
  const { rulesThat, said } = await check(
    SOUND_VIEW,
    "--recording",
    write("cut.sse", asOpenAiStream(['{"title":"Pic'])),
  );
  expect(rulesThat("fail")).toEqual([]);
  expect(said("result/renders")).toContain("cut off");
});

test("lists the verdicts, and shows progress apart from them", async () => {
  const { stdout, stderr, code } = await viewlab(
    "check",
    "example:mermaid",
    "--strict",
    "--rule",
    "result/renders",
  );
  expect(stdout).toMatch(/^render-mermaid {2}\d+ deltas, synthesized/);
  expect(stdout).toContain("✓ result/renders");
  expect(stderr).toContain("render-mermaid under spec: plain");
  expect(code).toBe(0);
});

test("a placeholder result alone does not show that text stays text", async () => {
  const { rulesThat } = await check(SOUND_VIEW, "--rule", "result/text-stays-text");
  expect(rulesThat("unknown")).toEqual(["result/text-stays-text"]);
});

test("--strict counts a warning, and --output writes the report", async () => {
  const output = test.info().outputPath("reports", "report.json");
  const view = `${SPECIMENS}/broken/teardown/quiet-after.html`;
  const { code } = await viewlab(
    "check",
    view,
    ...SPECIMEN_DATA,
    "--rule",
    "teardown",
    "--strict",
    "--reporter",
    "json",
    "--output",
    output,
  );
  expect(JSON.parse(readFileSync(output, "utf8")).results).toContainEqual({
    rule: "teardown/quiet-after",
    tool: "quiet-after",
    host: "spec",
    browser: "chromium",
    level: "warning",
    outcome: "fail",
    findings: [
      {
        message: expect.any(String),
        scenario: "plain",
        event: expect.any(Number),
        trace: 0,
        traceFile: "viewlab-results/quiet-after.plain.trace.json",
      },
    ],
  });
  expect(code).toBe(1);
});

test("rules lists the rules and prints a page", async () => {
  expect((await viewlab("rules", "size")).stdout).toMatch(/^size\/settles +error/m);
  expect((await viewlab("rules", "size/settles")).stdout).toMatch(/## Wrong.*tutorial\.html#size/s);
});

test("bad input is refused with its cause and exit code 2", async ({ write }) => {
  const sized = (name, megabytes) => {
    const path = write(name, "");
    truncateSync(path, megabytes * 1024 * 1024);
    return path;
  };
  const cases = [
    [["check"], "Name a target"],
    [["check", "missing.html"], "missing.html: There is no such file."],
    [["check", "node", "server.js"], "put -- before it"],
    [["check", "example:nope"], "There is no example:nope"],
    [["check", SOUND_VIEW, "--args", "{title:1}"], "--args: This is not JSON"],
    [["check", SOUND_VIEW, "--args", "[]"], "must be a JSON object"],
    [
      ["check", SOUND_VIEW, "--args", `{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}`],
      "256 levels of nesting",
    ],
    [["check", SOUND_VIEW, "--args", `@${sized("args.json", 11)}`], "arguments is 10 MB"],
    [["check", SOUND_VIEW, "--result", '{"total":1}'], "not a tool result"],
    [["check", SOUND_VIEW, "--header", "Key: 1"], "--header is for an HTTP server"],
    [["check", SOUND_VIEW, "--rule", "sizes"], 'no rule or family "sizes"'],
    [["check", SOUND_VIEW, "--reporter", "xml"], "Allowed choices"],
    [["check", sized("view.html", 33)], "HTML is 32 MB"],
    [["import", sized("stream.sse", 257)], "stream file is 256 MB"],
    [["check", SOUND_VIEW, "--result", `@${sized("result.json", 65)}`], "result is 64 MB"],
    [["check", SOUND_VIEW, "--config", sized("config.json", 33)], "settings is 32 MB"],
    [["check", SOUND_VIEW, "--args", "@/dev/zero"], "arguments is 10 MB"],
    [["import", SOUND_VIEW], "Line 1 is not JSON"],
  ];
  for (const [args, message] of cases) {
    expect(await viewlab(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  }
});
