import type {
  McpUiDisplayMode,
  McpUiHostContext,
  McpUiTheme,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { dimensionsOf, type Setting } from "../profiles/setting";
import type { Traits } from "../profiles/traits";
import type { Recorder } from "../trace/recorder";
import type { ViewFrame } from "./sandbox/view-frame";
import { Sizer, type Sizing } from "./sizer";

interface Options {
  container: HTMLElement;
  frame: ViewFrame;
  recorder: Recorder;
  setting: Setting;
  sizing: Sizing;
  contextChanges: Traits["contextChanges"];
  /** The modes that the View declares, if it declares any. */
  declaredModes(): McpUiDisplayMode[] | undefined;
  tell(change: McpUiHostContext): void;
}

/** Returns the context that a View starts with, and puts the container into that context's display mode. */
export function firstContext(setting: Setting, container: HTMLElement): McpUiHostContext {
  const { displayMode = "inline" } = setting.context;
  container.dataset.displayMode = displayMode;
  return { ...setting.context, containerDimensions: dimensionsIn(container, displayMode, setting) };
}

/** Holds a View's theme, size and display mode, and tells the View when they change. */
export class HostContext {
  readonly sizer: Sizer;
  readonly #options: Options;
  #setting: Setting;

  constructor(
    public current: McpUiHostContext,
    options: Options,
  ) {
    const { frame, recorder, setting, sizing } = options;
    this.#options = options;
    this.#setting = setting;
    this.sizer = new Sizer(frame, recorder, setting.container, sizing);
    if (this.displayMode !== "inline") this.sizer.fill(true);
    frame.setColorScheme(current.theme);
  }

  get theme(): McpUiTheme {
    return this.current.theme ?? "light";
  }

  get displayMode(): McpUiDisplayMode {
    return this.current.displayMode ?? "inline";
  }

  /** The display modes that both the host and the View support. */
  get displayModes(): McpUiDisplayMode[] {
    const declared = this.#options.declaredModes();
    return this.#setting.displayModes.filter((mode) => declared?.includes(mode) ?? true);
  }

  change(change: McpUiHostContext): void {
    const { frame, contextChanges, tell } = this.#options;
    this.current = { ...this.current, ...change };
    frame.setColorScheme(this.theme);
    if (contextChanges !== "none") tell(contextChanges === "whole-context" ? this.current : change);
  }

  setWidth(width: number): void {
    this.#options.container.style.width = `${width}px`;
    this.#options.frame.setWidth(width);
    this.measure();
  }

  setContainer(container: Setting["container"]): void {
    this.#setting = { ...this.#setting, container };
    this.sizer.setContainer(container);
    this.measure();
  }

  /** Tells the View the container's dimensions, if they have changed. */
  measure(): void {
    const containerDimensions = dimensionsIn(this.#options.container, this.displayMode, this.#setting);
    if (JSON.stringify(containerDimensions) !== JSON.stringify(this.current.containerDimensions))
      this.change({ containerDimensions });
  }

  /** Switches to the mode if it is supported. Returns the mode that is then in effect. */
  setDisplayMode(displayMode: McpUiDisplayMode): McpUiDisplayMode {
    const { container } = this.#options;
    if (this.displayModes.includes(displayMode) && displayMode !== this.displayMode) {
      container.dataset.displayMode = displayMode;
      this.sizer.fill(displayMode !== "inline");
      this.change({ displayMode, containerDimensions: dimensionsIn(container, displayMode, this.#setting) });
    }
    return this.displayMode;
  }
}

function dimensionsIn(
  { clientWidth: width, clientHeight: height }: HTMLElement,
  mode: McpUiDisplayMode,
  setting: Setting,
): McpUiHostContext["containerDimensions"] {
  return mode === "inline" ? dimensionsOf(setting, { ...setting.container, width }) : { width, height };
}
