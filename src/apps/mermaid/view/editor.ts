import { MAX_SOURCE_LENGTH } from "../contract";
import { byId } from "./dom";

/** A textarea with line numbers, and a mark on the line that is wrong. */
export class Editor {
  readonly #panel = byId("editor");
  readonly #toggle = byId("edit");
  readonly #lines = byId("lines");
  readonly #source = byId<HTMLTextAreaElement>("source");
  #faultyLine?: number;

  constructor(onEdit: (source: string) => void, onSend: () => void) {
    this.#source.maxLength = MAX_SOURCE_LENGTH;
    this.#source.addEventListener("input", () => {
      this.#mirror();
      onEdit(this.#source.value);
    });
    this.#panel.addEventListener("keydown", (event) => {
      // Enter and Escape also end a Japanese or Chinese composition.
      if (event.isComposing) return;
      if (event.key === "Escape") this.setOpen(false);
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onSend();
      else return;
      event.preventDefault();
    });
    this.#toggle.addEventListener("click", () => this.setOpen(Boolean(this.#panel.hidden)));
  }

  setOpen(open: boolean): void {
    this.#panel.hidden = !open;
    this.#toggle.ariaPressed = String(open);
    this.#mirror();
    if (open) this.#placeCaret();
    (open ? this.#source : this.#toggle).focus({ preventScroll: true });
  }

  setSource(source: string): void {
    if (this.#source.value === source) return;
    this.#source.value = source;
    this.#mirror();
  }

  markLine(line: number | undefined): void {
    this.#faultyLine = line;
    this.#source.ariaInvalid = String(line !== undefined);
    this.#mirror();
  }

  /** Puts the caret on the line with the error, or else on the first line. */
  #placeCaret(): void {
    const before = this.#source.value.split("\n").slice(0, (this.#faultyLine ?? 1) - 1);
    const position = before.reduce((sum, line) => sum + line.length + 1, 0);
    this.#source.setSelectionRange(position, position);
    this.#lines.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
  }

  #mirror(): void {
    if (this.#panel.hidden) return;
    const rows = this.#source.value.split("\n").map((text, index) => {
      const row = document.createElement("div");
      row.classList.toggle("faulty", index + 1 === this.#faultyLine);
      row.appendChild(document.createElement("span")).textContent = text;
      return row;
    });
    this.#lines.replaceChildren(...rows);
  }
}
