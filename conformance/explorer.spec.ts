// Faults that lie behind a user's actions are found with no test code, each with a path that can be replayed.
import { readFileSync } from "node:fs";
import { mergeTests } from "@playwright/test";
import { expect, test as fixture } from "mcp-viewlab/playwright";
import { describePath } from "../src/trace/action";
import { check, test as support } from "./support/viewlab";
import { soundWith, verdictsByTool, viewsServer } from "./support/views-server";

const test = mergeTests(fixture, support);
const HELPERS = `
  const $ = (selector) => document.querySelector(selector);
  const boom = () => null.planted;
  const answers = new Map();
  addEventListener("message", ({ data }) => answers.get(data.id)?.(data));
  const call = (name, input) => new Promise((resolve, reject) => {
    const id = "call-" + answers.size;
    answers.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result.content[0].text)));
    post({ id, method: "tools/call", params: { name, arguments: input } });
  });`;
const viewWith = (markup, script = "") => `<main id="app">${markup}</main>${soundWith(HELPERS + script)}`;
const rows = (count, row) => Array.from({ length: count }, (_, index) => row(index + 1)).join("");

/** Each View, and the path to its fault. */
const PLANTED = {
  deep: [
    viewWith(
      `<button role="tab" onclick="orders.hidden = false; home.hidden = true">Orders</button>
       <button role="tab" onclick="orders.hidden = true; home.hidden = false">Home</button><p id="home">Hello</p>
       <div id="orders" hidden><details><summary>Filters</summary>
       <label>Sort <select onchange="value === 'Date' && boom()"><option>Name<option>Date<option>Price</select></label></details></div>`,
    ),
    'click "Orders", click "Filters", choose "Date" in "Sort"',
  ],
  delegated: [
    viewWith(
      `<ul style="cursor: pointer">${rows(50, (n) => `<li>Order ${n}${n === 23 ? "" : " <b>paid</b>"}</li>`)}</ul>`,
      'document.addEventListener("click", ({ target }) => target.closest("li") && !target.closest("li").querySelector("b") && boom());',
    ),
    'click "Order 23"',
  ],
  hover: [
    viewWith('<span id="tip">Total</span>', '$("#tip").addEventListener("mouseenter", boom);'),
    'hover over "Total"',
  ],
  slider: [
    viewWith('<input type="range" aria-label="Zoom" min="1" max="9" oninput="value == 9 && boom()">'),
    'move "Zoom" to 9',
  ],
  form: [
    viewWith(
      `<form onsubmit="boom()"><input type="email" name="Email" required><input name="Code" pattern="\\d{5}" required>
       <label><input type="checkbox" required> I agree</label><button>Join</button></form>`,
    ),
    'type "sampletext@example.com" into "Email", type "48213" into "Code", click "I agree", click "Join"',
  ],
  enter: [
    viewWith(`<input placeholder="Search" onkeydown="event.key === 'Enter' && boom()">`),
    /press Enter in "Search"$/,
  ],
  escape: [
    viewWith(
      '<button onclick="box.showModal()">Edit</button><dialog id="box" oncancel="boom()"><button onclick="box.close()">Close</button></dialog>',
    ),
    'click "Edit", press Escape',
  ],
  shadow: [
    viewWith(
      '<div id="holder"></div>',
      `const root = holder.attachShadow({ mode: "closed" });
       root.innerHTML = "<button>More</button>";
       root.firstChild.onclick = () => (root.innerHTML = '<button onclick="boom()">Export</button>');`,
    ),
    'click "More", click "Export"',
  ],
  noWayBack: [
    viewWith(
      `<button onclick="app.innerHTML = '<p>Thanks</p>'">Accept</button>
       <button onclick="app.innerHTML = '<button onclick=boom()>Why</button>'">Decline</button>`,
    ),
    'click "Decline", click "Why"',
  ],
  lastPage: [
    viewWith(
      "<p id=\"page\">a</p><button onclick=\"page.textContent = ['b', 'c'][at++].toLowerCase()\">Next</button>",
      "let at = 0;",
    ),
    'click "Next", click "Next", click "Next"',
  ],
  together: [
    viewWith(
      `<button onclick="chosen = null">Clear</button>${rows(4, (n) => `<button>Other ${n}</button>`)}<button onclick="chosen.planted">Show</button>`,
      "let chosen = {};",
    ),
    'click "Clear", click "Show"',
  ],
  behindRead: [
    viewWith(
      `<button onclick="call('readMore', {}).then((text) => (app.innerHTML = '<button onclick=boom()>' + text + '</button>'))">Load</button>`,
    ),
    'click "Load", click "Loaded"',
  ],
};

test("finds each planted fault, by its shortest path", async ({ listen }) => {
  const views = Object.fromEntries(Object.entries(PLANTED).map(([name, [html]]) => [name, html]));
  const server = await listen(viewsServer(views, undefined, { readMore: () => "Loaded" }));
  const { report } = await check("--rule", "runtime/no-errors", "--no-traces", server);
  const paths = report.results.map(({ tool, findings }) => [
    tool,
    findings.map(({ steps = [] }) => describePath(steps)).join("; "),
  ]);
  expect(Object.fromEntries(paths)).toEqual(
    Object.fromEntries(
      Object.entries(PLANTED).map(([name, [, path]]) => [
        name,
        path instanceof RegExp ? expect.stringMatching(path) : path,
      ]),
    ),
  );
});

test("judges each screen's size, width, contrast and edits, and shows it in the HTML report", async ({
  listen,
  page,
}, testInfo) => {
  const tabs = ["Wide", "Faint", "Tall", "Notes"].map(
    (name) =>
      `<button onclick="pane.replaceChildren($('#${name}').content.cloneNode(true))">${name}</button>`,
  );
  const html = viewWith(
    `${tabs.join("")}<div id="pane"></div>
     <template id="Wide"><table style="width: 500px"><tr><td>Figures</table></template>
     <template id="Faint"><p style="color: #111">Black on anything</p></template>
     <template id="Tall"><h2 style="margin-top: 400px">The end</h2></template>
     <template id="Notes"><textarea oninput="clearTimeout(window.due); due = setTimeout(() => (localStorage.note = value), 2000)"></textarea></template>`,
    `const report = parent.postMessage;
     parent.postMessage = (message, origin) => report(message.params?.height > 400 ? { ...message, params: { height: 400 } } : message, origin);`,
  );
  const output = testInfo.outputPath("report.html");
  const rules = "size/fits-width,size/matches-content,context/legible,teardown/keeps-edits";
  const { report } = await check(
    "--rule",
    rules,
    "--reporter",
    `html=${output}`,
    "--output-dir",
    testInfo.outputPath(),
    await listen(viewsServer({ tabs: html })),
  );
  expect(
    report.results.map(({ rule, outcome, findings }) => [
      rule,
      outcome,
      describePath(findings[0]?.steps ?? []),
    ]),
  ).toEqual([
    ["size/matches-content", "fail", 'click "Tall"'],
    ["size/fits-width", "fail", 'click "Wide"'],
    ["context/legible", "fail", 'click "Faint"'],
    ["teardown/keeps-edits", "fail", 'click "Notes"'],
  ]);
  expect(report.coverage).toMatchObject([
    { screens: { length: 5 }, controls: { found: 5, used: 5 }, unexplored: [] },
  ]);
  await page.setContent(readFileSync(output, "utf8"));
  await expect(page.locator(".screens figure")).toHaveCount(5);
});

test("writes nothing, reads at most twenty times, and blames no View for an answer that it made up", async ({
  listen,
}) => {
  const calls = [];
  const note = ({ name, arguments: input }) => (calls.push(`${name} ${JSON.stringify(input)}`), "Fine");
  const html = viewWith(
    `<button onclick="call('remove', {}).then((text) => text.length)">Delete</button>
     <input aria-label="Search" oninput="call('readMatches', { text: value.toUpperCase() })">
     ${rows(25, (n) => `<button onclick="call('readPage', { n: ${n} })">Page ${n}</button>`)}`,
  );
  const server = await listen(
    viewsServer({ view: html }, undefined, { remove: note, readMatches: note, readPage: note }),
  );
  const { code, report } = await check(
    "--allow-calls",
    "--host",
    "spec,vscode",
    "--rule",
    "runtime/no-errors",
    "--no-traces",
    server,
  );
  expect(code).toBe(0);
  expect(calls).toEqual(Array.from({ length: 20 }, (_, index) => `readPage {"n":${index + 1}}`));
  expect(
    report.coverage[0].unexplored.map(({ steps, reason }) => `${describePath(steps)}: ${reason}`),
  ).toEqual([
    expect.stringMatching(/^click "Delete": .*consent to "remove"/),
    expect.stringMatching(/into "Search": .*text that Viewlab made up/),
    ...Array(5).fill(expect.stringMatching(/click "Page 2\d": .*at most 20 calls/)),
  ]);
});

const LOCKED = viewWith(
  `<input type="password" aria-label="Password"><button id="enter">Sign in</button>`,
  `enter.onclick = async () => {
     if ($("input").value !== "open sesame") return;
     await call("signIn", {});
     app.innerHTML = '<p draggable="true">Card</p><p ondrop="this.innerHTML = \\'<button onclick=boom()>Archive</button>\\'">Done pile</p>';
   };`,
);
const SIGN_IN = [
  { do: "fill", on: "Password", value: "open sesame" },
  { do: "click", on: "Sign in" },
];

test("a case's steps follow consent, and exploring goes on from them", async ({ listen, write }) => {
  let signIns = 0;
  const url = await listen(viewsServer({ view: LOCKED }, undefined, { signIn: () => String(++signIns) }));
  const steps = [...SIGN_IN, { do: "drag", on: "Card", value: "Done pile" }];
  const checkWith = (target) =>
    check(
      "--rule",
      "runtime/no-errors",
      "--config",
      write("viewlab.config.json", JSON.stringify({ targets: { app: { url, ...target } } })),
    );

  const refused = await checkWith({ cases: [{ steps }] });
  expect([refused.code, refused.report.unconsented, signIns]).toEqual([2, ["signIn"], 0]);
  const astray = await checkWith({ cases: [{ steps: [{ do: "click", on: "Log on" }] }] });
  expect([astray.code, astray.said("runtime/no-errors")]).toEqual([
    2,
    expect.stringContaining('Step 1 of the case cannot be done: click "Log on"'),
  ]);

  const { report, stdout } = await checkWith({ cases: [{ steps }], allowCalls: true });
  expect(verdictsByTool(report, "runtime/no-errors").view).toMatch(
    /^fail: .*the user clicks "Archive".*click "Sign in", drag "Card" onto "Done pile", click "Archive"/,
  );
  expect([signIns, JSON.stringify(JSON.parse(stdout).results).includes("sesame")]).toEqual([1, false]);
});

test("toConform judges the screen that the test has reached", async ({ mountView }) => {
  const target = viewWith(
    `<input aria-label="Code" onkeydown="if (event.key === 'Enter' && value === 'A1') app.innerHTML = '<pre>' + 'wide '.repeat(40)">`,
  );
  const options = { rules: ["size/fits-width"], strict: true };
  const view = await mountView({ target, result: { content: [] } });
  await expect(view).toConform(options);
  await view.frame.getByLabel("Code").pressSequentially("A1");
  await view.frame.getByLabel("Code").press("Enter");
  expect(describePath(await view.actions())).toBe('type "A1" into "Code", press Enter in "Code"');
  await expect(view).not.toConform(options);
});
