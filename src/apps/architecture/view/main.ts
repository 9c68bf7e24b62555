import "../../no-eval";
import { App, type McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { sketchOf } from "../description/sketch";
import { SVG_MIME_TYPE } from "../svg/markup";
import { diagramOf, statusOf, type Call } from "./call";
import { Canvas } from "./canvas";
import { applyHostContext, themeOf } from "./host-context";
import { svgOf, textOf } from "./result";
import { onAction, showControls, type Controls } from "./toolbar";

/** Partials come faster than anyone can follow, and only the newest is drawn. */
const PARTIAL_INTERVAL_MS = 50;

const status = document.getElementById("status") as HTMLElement;
const error = document.getElementById("error") as HTMLElement;
const canvas = new Canvas(document.querySelector("main") as HTMLElement);
const app = new App(
  { name: "Architecture", version: "1.0.0" },
  { availableDisplayModes: ["inline", "fullscreen"] },
);
const lifetime = new AbortController();

const call: Call = { phase: "waiting", sketch: {} };
const context: McpUiHostContext = {};
let newestPartial: unknown;
let partialTimer: number | undefined;

function show(): void {
  canvas.show(diagramOf(call, canvas.width));
  status.textContent = statusOf(call, !canvas.isEmpty);
  error.textContent = call.error ?? "";
  error.hidden = !call.error;
  showControls(controls());
}

function controls(): Controls {
  const { displayMode, availableDisplayModes = [] } = context;
  const isFullscreen = displayMode === "fullscreen";
  const stateOf = (offered: unknown, ready: boolean): Controls["states"]["download"] =>
    !offered || canvas.isEmpty ? "hidden" : ready ? "enabled" : "disabled";
  const states = {
    "zoom-out": stateOf(true, canvas.canZoom(-1)),
    "zoom-in": stateOf(true, canvas.canZoom(1)),
    download: stateOf(app.getHostCapabilities()?.downloadFile, call.phase === "written"),
    fullscreen: stateOf(availableDisplayModes.includes(isFullscreen ? "inline" : "fullscreen"), true),
  };
  return { states, isFullscreen };
}

function takePartial(): void {
  clearTimeout(partialTimer);
  if (partialTimer !== undefined) call.sketch = sketchOf(newestPartial);
  partialTimer = undefined;
}

/** Ends the stream, so that no partial can overwrite what follows. */
function settle(change: Partial<Call>): void {
  const wasStreaming = call.phase === "streaming";
  takePartial();
  Object.assign(call, change);
  show();
  if (wasStreaming) canvas.scrollTo("start");
}

function adoptContext(change: McpUiHostContext = {}): void {
  Object.assign(context, change);
  applyHostContext(context);
  canvas.setTheme(themeOf(context));
  show();
}

function zoom(steps: number): void {
  canvas.zoom(steps);
  showControls(controls());
}

async function download(): Promise<void> {
  const name =
    call.sketch.title
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "architecture";
  const resource = { uri: `file:///${name}.svg`, mimeType: SVG_MIME_TYPE, text: diagramOf(call) ?? "" };
  const { isError } = await app
    .downloadFile({ contents: [{ type: "resource", resource }] }, { signal: lifetime.signal })
    .catch(() => ({ isError: true }));
  if (isError) status.textContent = "The file was not saved.";
}

async function toggleFullscreen(): Promise<void> {
  const mode = context.displayMode === "fullscreen" ? "inline" : "fullscreen";
  const granted = await app.requestDisplayMode({ mode }, { signal: lifetime.signal }).catch(() => undefined);
  if (granted) adoptContext({ displayMode: granted.mode });
}

app.addEventListener("toolinputpartial", ({ arguments: partial }) => {
  if (call.phase !== "waiting" && call.phase !== "streaming") return;
  call.phase = "streaming";
  newestPartial = partial?.ir;
  partialTimer ??= window.setTimeout(() => {
    takePartial();
    show();
    canvas.scrollTo("end");
  }, PARTIAL_INTERVAL_MS);
});

app.addEventListener("toolinput", ({ arguments: input }) =>
  settle({ sketch: sketchOf(input?.ir), ...(call.phase !== "failed" && { phase: "written" }) }),
);

app.addEventListener("toolresult", async (result) => {
  if (result.isError) return settle({ phase: "failed", svg: undefined, error: textOf(result) });
  settle({ phase: "written", error: undefined });
  // If there is no SVG, the View keeps its own drawing of the input, which looks the same.
  const svg = await svgOf(result, app, lifetime.signal);
  if (svg && !lifetime.signal.aborted) settle({ svg });
});

app.addEventListener("toolcancelled", () => settle({ phase: "cancelled" }));
app.addEventListener("hostcontextchanged", adoptContext);
app.onteardown = () => {
  takePartial();
  lifetime.abort();
  return {};
};

onAction({
  "zoom-out": () => zoom(-1),
  "zoom-in": () => zoom(1),
  download: () => void download(),
  fullscreen: () => void toggleFullscreen(),
});

let shownWidth = innerWidth;
addEventListener(
  "resize",
  () => {
    if (innerWidth !== shownWidth) show();
    shownWidth = innerWidth;
  },
  { signal: lifetime.signal },
);

await app.connect();
adoptContext(app.getHostContext());
