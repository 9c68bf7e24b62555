import { createElement, Download, Maximize2, Minimize2, ZoomIn, ZoomOut, type IconNode } from "lucide";

type Action = "zoom-out" | "zoom-in" | "download" | "fullscreen";

export interface Controls {
  /** A control is `hidden` if the host does not support its action, or there is no diagram yet. */
  states: Record<Action, "hidden" | "disabled" | "enabled">;
  isFullscreen: boolean;
}

type Face = [label: string, icon: IconNode];

const FACES: Record<Action, Face> = {
  "zoom-out": ["Zoom out", ZoomOut],
  "zoom-in": ["Zoom in", ZoomIn],
  download: ["Download SVG", Download],
  fullscreen: ["Fullscreen", Maximize2],
};
const LEAVE_FULLSCREEN: Face = ["Exit fullscreen", Minimize2];
const ACTIONS = Object.keys(FACES) as Action[];

function buttonFor(action: Action): HTMLButtonElement {
  return document.getElementById(action) as HTMLButtonElement;
}

export function onAction(handlers: Record<Action, () => void>): void {
  for (const action of ACTIONS) buttonFor(action).addEventListener("click", handlers[action]);
}

export function showControls({ states, isFullscreen }: Controls): void {
  for (const action of ACTIONS) {
    const button = buttonFor(action);
    const [label, icon] = action === "fullscreen" && isFullscreen ? LEAVE_FULLSCREEN : FACES[action];
    button.hidden = states[action] === "hidden";
    button.disabled = states[action] === "disabled";
    if (button.title === label) continue;
    button.title = button.ariaLabel = label;
    button.replaceChildren(createElement(icon, { "aria-hidden": "true" }));
  }
}
