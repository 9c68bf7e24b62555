import { inspector } from "../../playground/state/inspector.svelte";
import type { Workbench } from "../../playground/state/workbench.svelte";
import { eventFor, type Cue } from "../cue";
import type { Lesson } from "../lesson";

export const PANES = { lesson: "Lesson", code: "Code", stage: "View", panels: "Messages" };

/** What the learner is looking at, and how the lesson's text turns their eye. */
export class Desk {
  /** Where panes must share a place, this one is on top. */
  front = $state<keyof typeof PANES>("lesson");
  /** The open file, and a word to show in it. */
  place = $state.raw<{ file: string; word?: string }>({ file: "view.html" });
  showsSolution = $state(false);
  /** Why the last cue led nowhere. */
  notice = $state<string>();
  readonly #workbench: Workbench;

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
  }

  open({ focus, panel }: Lesson): void {
    this.front = "lesson";
    this.place = { file: focus };
    this.showsSolution = false;
    this.notice = undefined;
    inspector.panel = panel;
  }

  showFile(file: string, word?: string): void {
    this.front = "code";
    this.place = { file, word };
    this.showsSolution = false;
  }

  async follow(cue: Cue): Promise<void> {
    this.notice = undefined;
    if (cue[0] === "file") return this.showFile(cue[1], cue[2]);
    if (cue[0] === "host") return this.#playHost(cue[1]);
    if (cue[0] !== "panel") return this.#select(cue);
    this.front = "panels";
    inspector.panel = cue[1];
  }

  async #playHost(action: Extract<Cue, ["host", string]>[1]): Promise<void> {
    const workbench = this.#workbench;
    this.front = "stage";
    workbench.deck.goLive();
    switch (action) {
      case "replay":
        return workbench.replay();
      case "cancel":
        return workbench.replay(async (player) => {
          await player.streamTo(Math.floor(player.subject.call.deltas.length / 2));
          await player.cancel();
        });
      case "fail":
        return workbench.failResult();
      case "remount":
        return workbench.remount();
      case "theme":
        return workbench.setHost({ theme: workbench.host.theme === "dark" ? "light" : "dark" });
    }
  }

  async #select(cue: Cue): Promise<void> {
    const { deck } = this.#workbench;
    // The reader may be ahead of the stream.
    if (!eventFor(cue, deck.live.trace) && deck.playback.phase === "streaming") await deck.player?.finish();
    // The panels hear of new events once a frame.
    await new Promise(requestAnimationFrame);
    const event = eventFor(cue, deck.live.trace);
    if (!event) return void (this.notice = "That has not happened in this run of the View.");
    this.front = "panels";
    inspector.panel = inspector.panel === "Stream" ? "Stream" : "Messages";
    deck.goLive();
    deck.select(event.index);
  }
}
