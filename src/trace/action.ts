/** One thing that a user does in a View. A case's `steps` are a list of these. */
export interface Action {
  do: "click" | "hover" | "choose" | "fill" | "slide" | "press" | "drag";
  /** The control's label or text, or `css=` and a selector. A key press may omit it. */
  on?: string;
  /** Which of several controls with that label, counted from 1. */
  nth?: number;
  /** The option, the text, the slider's value or the key. For a drag, the label of what it is dropped on. */
  value?: string;
}

export const SELECTOR_PREFIX = "css=";

/** Such as `choose "Date" in "Sort"`. */
export function describeAction(action: Action): string {
  return wordsOf(action).join(" ");
}

/** Such as `the user chooses "Date" in "Sort"`. */
export function narrate(action: Action): string {
  const [verb, rest] = wordsOf(action);
  return `the user ${verb}${verb.endsWith("s") ? "es" : "s"} ${rest}`;
}

export function describePath(path: Action[]): string {
  return path.map(describeAction).join(", ");
}

function wordsOf({ do: verb, on, nth, value = "" }: Action): [verb: string, rest: string] {
  const control = `"${on}"${nth ? ` (number ${nth})` : ""}`;
  switch (verb) {
    case "click":
      return ["click", control];
    case "hover":
      return ["hover", `over ${control}`];
    case "choose":
      return ["choose", `"${value}" in ${control}`];
    case "fill":
      return value ? ["type", `"${value}" into ${control}`] : ["clear", control];
    case "slide":
      return ["move", `${control} to ${value}`];
    case "press":
      return ["press", on === undefined ? value : `${value} in ${control}`];
    case "drag":
      return ["drag", `${control} onto "${value}"`];
  }
}
