import type { McpUiDisplayMode } from "@modelcontextprotocol/ext-apps";
import type { Theme } from "../contract";
import { describeProblem, draw, type Appearance, type Problem } from "../engine";
import { fenced } from "../source";
import { currentSource, NO_CALL, withEdit, type Call } from "./call";
import { Canvas } from "./canvas";
import { byId, onClick, setText } from "./dom";
import { EditSync } from "./edit-sync";
import { Editor } from "./editor";
import { fileOf, type Format } from "./export";
import type { Host } from "./host";
import { keepLocalDraft, readLocalDraft } from "./local-drafts";
import { Painter } from "./painter";

const NOTICE_MS = 3000;
const OTHER_MODES = ["fullscreen", "pip"] as const;

/** The page: shows a call, and acts on what the user does with it. */
export class Studio {
  readonly edits: EditSync;
  readonly #host: Host;
  readonly #canvas = new Canvas((url) => void this.#openLink(url));
  readonly #editor = new Editor(
    (source) => this.#edit(source),
    () => void this.#send(),
  );
  readonly #painter = new Painter(this.#canvas, (problem) => {
    this.#problem = problem;
    this.#editor.markLine(problem?.line);
    this.#showMessages();
  });
  #call = NO_CALL;
  #problem?: Problem;
  #dark = false;
  #noticeTimer?: ReturnType<typeof setTimeout>;

  constructor(host: Host) {
    this.#host = host;
    this.edits = new EditSync(host);
    const { camera } = this.#canvas;
    onClick("zoom-in", () => camera.zoomBy(1));
    onClick("zoom-out", () => camera.zoomBy(-1));
    onClick("fit", () => camera.fit());
    onClick("export-svg", () => this.#export("svg"));
    onClick("export-png", () => this.#export("png"));
    onClick("revert", () => this.#revert());
    onClick("send", () => this.#send());
    for (const mode of OTHER_MODES) onClick(mode, () => this.#toggleMode(mode));
  }

  /** Applies an update to the call that has come from the host. */
  update(change: (call: Call) => Call): void {
    const before = this.#call;
    this.#call = change(before);
    const replaced = before.original !== "" && before.original !== this.#call.original;
    if (before.phase === "written" && replaced) {
      this.edits.detach();
      this.#canvas.camera.reset();
    }
    this.#show();
  }

  setDark(dark: boolean): void {
    this.#dark = dark;
    this.#show();
  }

  /** Only the server can tell two calls with the same source apart, so its draft is used if the call has an id. */
  async restoreDraft(draftId?: string): Promise<void> {
    const source = draftId ? await this.edits.attach(draftId) : readLocalDraft(this.#call.original);
    // Anything that the user has typed in the meantime is newer than the draft, and is kept.
    if (source === undefined || source === this.#call.original || this.#call.edited !== undefined) return;
    this.#call = withEdit(this.#call, source);
    this.edits.tellModel(source, this.#call.title);
    this.#show();
  }

  /** Goes back to what the model wrote, or from there to the edit that the last revert dropped. */
  #revert(): void {
    const { edited, reverted, original } = this.#call;
    this.#edit(reverted ?? original, edited);
  }

  #edit(source: string, reverted?: string): void {
    this.#call = { ...withEdit(this.#call, source), reverted };
    keepLocalDraft(this.#call.original, this.#call.edited);
    this.edits.edited(source, this.#call.title);
    this.#show();
  }

  #show(): void {
    if (this.#call.phase === "written") this.#editor.setSource(currentSource(this.#call));
    if (this.#call.phase !== "waiting") this.#paint(this.#call);
    this.#showControls();
    this.#showMessages();
  }

  #paint(call: Call): void {
    const { fontFamily } = getComputedStyle(document.body);
    this.#painter.paint({
      source: currentSource(call),
      appearance: { theme: mermaidTheme(call.theme, this.#dark), fontFamily },
      fallback: call.phase === "streaming" || call.edited !== undefined ? "last" : "prefix",
      growing: call.phase === "streaming",
      hostIsDark: this.#dark,
      links: this.#host.can.openLinks,
    });
  }

  #showControls(): void {
    const { can, displayMode } = this.#host;
    const written = this.#call.phase === "written";
    byId("tools").hidden = false;
    byId("exports").hidden = !can.download;
    byId("send").hidden = !can.message;
    for (const id of ["edit", "export-svg", "export-png"]) byId<HTMLButtonElement>(id).disabled = !written;
    const { edited, reverted } = this.#call;
    byId<HTMLButtonElement>("revert").disabled = (edited ?? reverted) === undefined;
    byId("revert").title = `Go back to ${reverted === undefined ? "what the model wrote" : "your edit"}`;
    setText("revert", reverted === undefined ? "Revert" : "Undo revert");
    for (const mode of OTHER_MODES) {
      byId(mode).hidden = !this.#host.offers(displayMode === mode ? "inline" : mode);
      byId(mode).ariaPressed = String(displayMode === mode);
    }
    this.#canvas.camera.setInline(displayMode === "inline");
  }

  #showMessages(): void {
    const expecting = this.#call.phase !== "written" || (this.#canvas.busy && this.#canvas.blank);
    const placeholder = expecting ? "Waiting for a diagram…" : "Nothing to draw.";
    setText("title", this.#call.title);
    setText("status", statusOf(this.#call));
    setText("problem", faultOf(this.#call, this.#problem));
    setText("placeholder", this.#canvas.blank ? placeholder : "");
    byId("canvas").ariaBusy = String(expecting);
  }

  async #send(): Promise<void> {
    if (!this.#host.can.message) return;
    const { title, edited } = this.#call;
    const opening =
      edited === undefined ? `Here is the diagram "${title}":` : `I edited the diagram "${title}":`;
    const fault = this.#problem ? `\n\nIt cannot be drawn. ${describeProblem(this.#problem)}` : "";
    void this.edits.flush();
    const sent = await this.#host.sendMessage(`${opening}\n\n${fenced(currentSource(this.#call))}${fault}`);
    this.#notify(sent ? "Sent to the chat." : "The message was not sent.");
  }

  async #export(format: Format): Promise<void> {
    const { theme, title } = this.#call;
    // The export uses Mermaid's own fonts, since the host's fonts are not included in the file.
    const { drawing } = await draw(currentSource(this.#call), { theme: mermaidTheme(theme, this.#dark) });
    if (!drawing) return this.#notify("The source must be drawable to export it.");
    const file = await fileOf(drawing, format, title).catch(() => undefined);
    if (!file || !(await this.#host.download(file))) this.#notify("The file was not saved.");
  }

  async #openLink(url: string): Promise<void> {
    if (!(await this.#host.openLink(url))) this.#notify("The link was not opened.");
  }

  async #toggleMode(mode: McpUiDisplayMode): Promise<void> {
    const granted = await this.#host.setDisplayMode(this.#host.displayMode === mode ? "inline" : mode);
    if (!granted) this.#notify("The host kept the display mode.");
  }

  #notify(text: string): void {
    setText("notice", text);
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => setText("notice", ""), NOTICE_MS);
  }
}

function statusOf({ phase, edited, cancelled }: Call): string {
  if (edited !== undefined) return "Edited";
  if (cancelled) return "Cancelled.";
  return phase === "streaming" ? "Drawing…" : "";
}

function faultOf({ edited, cancelled, failure }: Call, problem?: Problem): string {
  const own = problem ? describeProblem(problem) : "";
  if (edited !== undefined) return own;
  // A diagram that was cancelled midway is incomplete, not wrong, so its syntax error is not shown.
  return failure ?? (cancelled ? "" : own);
}

function mermaidTheme(theme: Theme, hostIsDark: boolean): Appearance["theme"] {
  if (theme === "default") return hostIsDark ? "dark" : "default";
  return theme === "light" ? "default" : theme;
}
