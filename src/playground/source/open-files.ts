// Opens whatever the user chooses, drops or pastes: a View, a case, a Trace, a Report or a model's stream.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { refuseOversized } from "../../recording/limits";
import { decodeText } from "../../recording/text";
import { messageOf } from "../../values/error-message";
import { excerpt } from "../../values/excerpt";
import { randomId } from "../../values/random";
import { inspector } from "../state/inspector.svelte";
import { TraceCursor } from "../state/trace-cursor.svelte";
import type { Playground } from "../state/playground.svelte";
import { setupFor, writtenId, type Choices } from "../state/setup";
import { keptSetups } from "./kept-setups.svelte";
import { newViewName } from "./names";
import { setupOf } from "./open-setup";

/** A stream may be hundreds of megabytes, so only this much of a file is read to tell it from Viewlab's own formats. */
const HEAD_BYTES = 512;
const STARTS_LIKE_SAVED = /^\s*\{\s*("version"\s*:\s*\d+\s*,\s*)?"(scenario|events|results|inputs|aborted)"/;
const STARTS_LIKE_CASE = /^\s*\{\s*("(version|tool|name)"\s*:\s*(\d+|"[^"]*")\s*,\s*)*"args"/;

async function textOf(blob: Blob): Promise<string> {
  return decodeText(new Uint8Array(await blob.arrayBuffer()));
}

export async function openFiles(playground: Playground, files: File[]): Promise<void> {
  const streams: File[] = [];
  for (const file of files) {
    // Decode leniently, because the bytes may be binary or end in the middle of a character.
    const head = legacyHookDecode(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
    try {
      if (/\.html?$/i.test(file.name)) await openView(playground, file);
      else if (STARTS_LIKE_SAVED.test(head)) await openSaved(playground, file);
      else if (STARTS_LIKE_CASE.test(head)) await openCase(playground, file);
      else streams.push(file);
    } catch (error) {
      throw new Error(`${file.name}: ${messageOf(error)}`, { cause: error });
    }
  }
  if (streams.length === 0) return;
  inspector.panel = "Recordings";
  await (await import("../recordings/play-kept")).importAndPlay(playground, streams);
}

export async function openText(playground: Playground, text: string): Promise<void> {
  if (!/^\s*</.test(text)) return openFiles(playground, [new File([text], "Pasted text")]);
  await openNewView(playground, text);
}

/** Opens a View that exists only in this page, and so gets a set-up of its own. */
export async function openNewView(
  playground: Playground,
  html: string,
  choices: Choices = {},
): Promise<void> {
  const kept = await keptSetups.list().catch(() => []);
  const taken = [...keptSetups.opened, ...kept.map(({ setup }) => setup)].flatMap(({ source }) =>
    source?.kind === "html" ? source.name : [],
  );
  const source = { kind: "html", name: newViewName(html, taken), html } as const;
  inspector.panel = "Edit";
  await playground.open({ ...setupFor(source, choices), id: writtenId(randomId()) });
}

/** The file keeps the input of the last file with the same name, since it is most likely a new version of that file. */
async function openView(playground: Playground, file: File): Promise<void> {
  refuseOversized("a View's HTML", file.size);
  await playground.open(await setupOf({ kind: "html", name: file.name, html: await textOf(file) }));
}

async function openCase(playground: Playground, file: File): Promise<void> {
  refuseOversized("a tool's result", file.size);
  const choices = (await import("./read-case")).readCase(await textOf(file));
  const { connection, tools } = playground;
  if (!connection) throw new Error("This is a case. Open its app first.");
  // A bare View's single tool stands in for any tool, so the case's tool name is ignored.
  if (connection.job.target.kind === "html") delete choices.tool;
  if (choices.tool !== undefined && !tools.some(({ tool }) => tool.name === choices.tool))
    throw new Error(`This case is for the tool "${excerpt(choices.tool)}", for which this app has no View.`);
  await playground.choose(choices);
}

async function openSaved(playground: Playground, file: File): Promise<void> {
  refuseOversized("a Trace or Report", file.size);
  await showSaved(playground, file.name, await textOf(file));
}

export async function showSaved(playground: Playground, name: string, json: string): Promise<void> {
  const { trace, report } = (await import("../../report/read-saved")).readSaved(json);
  await playground.closeFor(name);
  const { timeline } = playground;
  inspector.panel = trace ? "Messages" : "Checks";
  if (trace) return timeline.showSaved(new TraceCursor(trace, trace.findings), trace.findings?.[0]?.event);
  playground.checker.report = report;
  const { showFinding } = await import("../checks/show-finding");
  const result = report.results.find(({ findings }) => findings[0]?.trace !== undefined);
  if (result?.findings[0]) showFinding(timeline, report, result, result.findings[0]);
}
