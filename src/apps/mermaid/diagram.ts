import { classDiagram } from "@mermaid-js/diagram-class";
import { er } from "@mermaid-js/diagram-er";
import { flowchart } from "@mermaid-js/diagram-flowchart";
import { sequence } from "@mermaid-js/diagram-sequence";
import { state } from "@mermaid-js/diagram-state";
import { Idiomorph } from "idiomorph";
import mermaid from "mermaid/slim";

const FADE_IN_MS = 350;
const registered = mermaid.registerPlugins([flowchart, sequence, classDiagram, state, er]);

/** Neither field is set when a newer drawing has taken over. */
interface Outcome {
  drawn?: true;
  error?: string;
}

/** Keeps an element showing the newest Mermaid source that could be drawn. */
export class Diagram {
  readonly #element: HTMLElement;
  #source = "";
  #dark = false;
  #turn = 0;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  async setDark(dark: boolean): Promise<void> {
    this.#dark = dark;
    if (this.#source) await this.draw(this.#source);
  }

  async draw(source: string): Promise<Outcome> {
    const turn = ++this.#turn;
    this.#source = source;
    try {
      await registered;
      const config = {
        securityLevel: "strict",
        theme: this.#dark ? "dark" : "default",
        sequence: { mirrorActors: false },
      } as const;
      const { svg } = await mermaid.render("drawing", source, { config });
      // Rendering is asynchronous, so an older source may finish after a newer one.
      if (turn !== this.#turn) return {};
      await Idiomorph.morph(this.#element, svg, {
        morphStyle: "innerHTML",
        callbacks: { afterNodeAdded: fadeIn },
      });
      return { drawn: true };
    } catch (error) {
      return turn === this.#turn ? { error: (error as Error).message } : {};
    }
  }

  clear(): void {
    this.#element.replaceChildren();
  }
}

function fadeIn(node: Node): void {
  if (!(node instanceof Element) || matchMedia("(prefers-reduced-motion)").matches) return;
  node.animate({ opacity: [0, 1] }, FADE_IN_MS);
}
