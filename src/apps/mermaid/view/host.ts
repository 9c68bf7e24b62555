import type { App, McpUiDisplayMode } from "@modelcontextprotocol/ext-apps";
import type { EmbeddedResource } from "@modelcontextprotocol/server";
import { GET_DRAFT, SAVE_DRAFT, type Draft } from "../contract";

/** What the View asks of its host. Each request says whether it was granted, and none rejects. */
export class Host {
  readonly #app: App;
  #gone = false;

  constructor(app: App) {
    this.#app = app;
  }

  get can(): Record<"download" | "openLinks" | "message" | "callTools", boolean> {
    const { downloadFile, openLinks, message, serverTools } = this.#app.getHostCapabilities() ?? {};
    return {
      download: !!downloadFile,
      openLinks: !!openLinks,
      message: takesText(message),
      callTools: !!serverTools,
    };
  }

  get displayMode(): McpUiDisplayMode {
    return this.#app.getHostContext()?.displayMode ?? "inline";
  }

  offers(mode: McpUiDisplayMode): boolean {
    return this.#app.getHostContext()?.availableDisplayModes?.includes(mode) ?? false;
  }

  /** Stops all further requests, since none may be sent after the teardown reply. */
  leave(): void {
    this.#gone = true;
  }

  async setDisplayMode(mode: McpUiDisplayMode): Promise<boolean> {
    const result = await this.#ask(this.offers(mode), () => this.#app.requestDisplayMode({ mode }));
    return result?.mode === mode;
  }

  async openLink(url: string): Promise<boolean> {
    return !!(await this.#ask(this.can.openLinks, () => this.#app.openLink({ url })));
  }

  async download(file: EmbeddedResource): Promise<boolean> {
    return !!(await this.#ask(this.can.download, () => this.#app.downloadFile({ contents: [file] })));
  }

  async sendMessage(text: string): Promise<boolean> {
    const content = [{ type: "text" as const, text }];
    return !!(await this.#ask(this.can.message, () => this.#app.sendMessage({ role: "user", content })));
  }

  /** Updates the model's context with text, or with structured content if the host does not accept text. */
  async tellModel(text: string): Promise<boolean> {
    const accepted = this.#app.getHostCapabilities()?.updateModelContext;
    const asText = takesText(accepted);
    const context = asText ? { content: [{ type: "text" as const, text }] } : { structuredContent: { text } };
    return !!(await this.#ask(asText || !!accepted?.structuredContent, () =>
      this.#app.updateModelContext(context),
    ));
  }

  async saveDraft(draftId: string, draft: Draft): Promise<boolean> {
    const call = { name: SAVE_DRAFT, arguments: { draftId, ...draft } };
    return !!(await this.#ask(this.can.callTools, () => this.#app.callServerTool(call)));
  }

  async loadDraft(draftId: string): Promise<string | undefined> {
    const call = { name: GET_DRAFT, arguments: { draftId } };
    const result = await this.#ask(this.can.callTools, () => this.#app.callServerTool(call));
    const code = (result?.structuredContent as { draft?: Partial<Draft> } | undefined)?.draft?.code;
    return typeof code === "string" ? code : undefined;
  }

  /** Hosts refuse in two ways: with an error, or with a result that says `isError`. */
  async #ask<Result extends object>(
    offered: boolean,
    request: () => Promise<Result>,
  ): Promise<Result | undefined> {
    if (!offered || this.#gone) return undefined;
    const result = await request().catch(() => undefined);
    return result && "isError" in result && result.isError ? undefined : result;
  }
}

/** A capability that lists no content types is taken to accept text. */
function takesText(kinds: { text?: object } | undefined): boolean {
  return kinds !== undefined && (kinds.text !== undefined || Object.keys(kinds).length === 0);
}
