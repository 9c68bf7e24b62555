// Rules judge what a user sees, however the page has made it look that way.
import { THOROUGH_ONLY } from "./support/thorough";
import { test } from "./support/viewlab";
import { expectVerdicts, onNotification, onResult } from "./support/views-server";

const adds = (html) => `document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(html)});`;
const MOTIONS = adds(`<style>
  i { display: block; width: 20px; height: 20px; background: #888 }
  @keyframes a { to { transform: rotate(360deg) } }
  @keyframes b { 50% { opacity: 0.5 } }
</style>`);
const [PASS, BUSY] = [/^pass$/, /^fail: .*still looks busy/];

test("a View looks busy by what shows, and not by its class names", async ({ listen }) => {
  const moving = (html) => MOTIONS + adds(html);
  const skeleton = '<i class="skeleton" style="animation: b 1s infinite"></i>';
  await expectVerdicts(listen, "result/renders", {
    turns: [moving('<i style="animation: a 1s infinite"></i>'), BUSY],
    turnsInSvg: [
      adds(`<svg width="20" height="20"><path d="M0 0h9v9">
        <animateTransform attributeName="transform" type="rotate" from="0" to="360" dur="1s" repeatCount="indefinite" />`),
      BUSY,
    ],
    turnsSlowly: [moving('<i style="animation: a 20s infinite"></i>'), PASS],
    skeleton: [moving(skeleton), BUSY],
    covered: [moving(`${skeleton}<i style="position: relative; top: -20px"></i>`), PASS],
    halfCovered: [moving(`${skeleton}<i style="position: relative; top: -8px"></i>`), BUSY],
    spinsElsewhere: [
      moving('<i id="spin" style="animation: a 1s infinite"></i>') +
        onResult(`spin.remove(); ${adds('<ul><li>Build 7<i style="animation: a 1s infinite"></i></ul>')}`),
      PASS,
    ],
    generating: [adds("<p>Generating the chart…"), BUSY],
    prompts: [adds("<p>Waiting for your choice…"), PASS],
  });
});

test("what only the result takes away is a sign of loading, in any language", async ({ listen }) => {
  const untilResult = (html, onCancel = "") =>
    `${MOTIONS} ${adds(`<h1>Stock</h1><p>In<p>Out<div id="sign">${html}</div>`)} ${onResult("sign.remove();")}
    state.textContent = "";
    notifications["ui/notifications/tool-cancelled"] = () => { ${onCancel} };`;
  const pulse = '<i style="animation: b 1s infinite"></i>';
  await expectVerdicts(listen, "result/cancel-ends-loading", {
    pulses: [untilResult(pulse), BUSY],
    finnish: [untilResult("Haetaan tietoja…"), BUSY],
    ends: [untilResult(pulse, "sign.remove()"), PASS],
    says: [untilResult("Ask for a chart…", 'state.textContent = "Stopped."'), PASS],
    menu: [untilResult("<select><option>Choose…"), /^inapplicable/],
    lasts: [untilResult("") + adds(pulse), /^inapplicable/],
  });
});

test("text is measured against whatever is painted behind it", async ({ listen }) => {
  const white = (css) =>
    adds(`<style>b { display: block; position: relative; color: #fff; ${css} }</style>
      <div style="background: #fff; isolation: isolate"><b>Featured</b></div>`);
  const before = (box) =>
    `&::before { content: ""; position: absolute; z-index: -1; background: #123; ${box} }`;
  const FAINT = /^fail: .*"Featured" has a contrast of 1/;
  await expectVerdicts(listen, "context/legible", {
    pseudo: [white(before("inset: 0")), PASS],
    bullet: [white(before("width: 4px; height: 4px")), FAINT],
    shadow: [white("box-shadow: inset 0 0 0 99px #123"), PASS],
    ring: [white("box-shadow: inset 0 0 0 1px #123"), FAINT],
    paleGradient: [white("background: linear-gradient(#f8fafc, oklch(96% 0.02 270))"), FAINT],
    deepGradient: [white("background: linear-gradient(#fff, #123)"), PASS],
    clipped: [white("clip-path: inset(50%)"), PASS],
  });
});

test("an overflow to the left names its cause", async ({ listen }) => {
  const wide = adds('<p style="width: 700px; text-align: left">Wide');
  await expectVerdicts(listen, "size/fits-width", {
    rightToLeft: [
      `document.dir = "rtl"; ${wide}`,
      /^fail: .*The element that sticks out furthest is <p> "Wide"/,
    ],
  });
});

const onArguments = (script) => onNotification("tool-input", script);

test("a picture holds what is in sight, where it ends up", async ({ listen }) => {
  const counter = (css) =>
    adds(`<span id="seen" style="${css}">0</span>`) + onArguments("seen.textContent++;");
  const panned = (dotX) =>
    `${adds('<div id="pane"><div id="dot">Oslo</div></div>')} let x = 0;` +
    onArguments(
      `pane.style.transform = \`translateX(\${++x}px)\`; dot.style.transform = \`translateX(\${${dotX}}px)\`;`,
    );
  const toast = onResult(
    `${adds('<p id="toast" style="color: green">Ready')} setTimeout(() => toast.remove(), 6000);`,
  );
  const DIFFERS = /^fail: .*ends up showing something different/;
  await expectVerdicts(listen, "partials/converges", {
    parked: [counter("position: absolute; top: -20000px"), PASS],
    besideToast: [counter("") + toast, DIFFERS],
    toast: [toast, PASS],
    panned: [panned("99 - x"), PASS],
    adrift: [panned("99"), DIFFERS],
  });
});

const inShadow = (html) =>
  `document.body.appendChild(document.createElement("div")).attachShadow({ mode: "closed" }).innerHTML = ${JSON.stringify(html)};`;

test("an animation in a shadow root counts like any other", async ({ listen }) => {
  const spinner = `<style>@keyframes a { to { rotate: 1turn } }</style>
    <div style="width: 20px; height: 20px; border-top: solid; animation: a 1s infinite"></div>`;
  await expectVerdicts(listen, "result/renders", { spins: [inShadow(spinner), BUSY] });
});

test(
  "an animation that is played again, or that sets the height, is let finish",
  THOROUGH_ONLY,
  async ({ listen }) => {
    const tween = (property) => `for (let step = 0; step <= 50; step++)
    setTimeout(() => (bar.style.${property} = 4 * step + "px"), 30 * step);`;
    const bar = adds('<div id="bar" style="width: 0; height: 9px; background: #888"></div>');
    const onContext = onNotification("host-context-changed", tween("width"));
    await expectVerdicts(listen, "context/merges", { replays: [bar + tween("width") + onContext, PASS] });
    await expectVerdicts(listen, "size/shrinks", {
      unfolds: [adds('<div id="bar"></div>') + onResult(tween("height")), PASS],
    });
  },
);

test("an animation that always starts again does not hold the clock", THOROUGH_ONLY, async ({ listen }) => {
  const blinks = `const starts = [];
    (function blink() {
      starts.push(Date.now());
      if (starts.at(-50) === Date.now()) throw new Error("Time stands still.");
      state.animate({ color: "red" }, 500).onfinish = blink;
    })();`;
  await expectVerdicts(listen, "runtime/no-errors", { blinks: [blinks, PASS] });
});

test("an editor counts as a text field, though only its children show", async ({ listen }) => {
  const save =
    'post({ id: 1, method: "ui/update-model-context", params: { content: [{ type: "text", text: editor.textContent }] } })';
  const editor = `${adds('<div id="editor" contenteditable><p>A note</p></div>')}
    editor.oninput = () => setTimeout(() => ${save}, 800);`;
  await expectVerdicts(
    listen,
    "teardown/keeps-edits",
    { forgets: [editor, /^fail: Given time, it saves/] },
    /^inapplicable/,
  );
});

test(
  "the middle of a long list is compared, though it is not looked at",
  THOROUGH_ONLY,
  async ({ listen }) => {
    const list = (row) =>
      `let streamed = false;
     ${onNotification("tool-input-partial", "streamed = true;")}
     ${onResult(`document.body.insertAdjacentHTML("beforeend", "<ul>" + Array.from({ length: 2000 }, (_, at) => "<li>" + (${row})).join(""));`)}`;
    await expectVerdicts(listen, "partials/converges", {
      same: [list("at"), /^pass/],
      differs: [list('at === 1000 && streamed ? "stale" : at'), /^fail: [^]*1800 more rows/],
    });
  },
);
