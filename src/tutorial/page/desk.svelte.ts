import { inspector } from "../../playground/state/inspector.svelte";
import type { Playground } from "../../playground/state/playground.svelte";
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
  readonly #playground: Playground;

  constructor(playground: Playground) {
    this.#playground = playground;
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
    const playground = this.#playground;
    this.front = "stage";
    playground.timeline.goLive();
    switch (action) {
      case "replay":
        return playground.replay();
      case "cancel":
        return playground.replay(async (player) => {
          await player.streamTo(Math.floor(player.subject.call.deltas.length / 2));
          await player.cancel();
        });
      case "fail":
        return playground.failResult();
      case "remount":
        return playground.remount();
      case "theme":
        return playground.setHost({ theme: playground.host.theme === "dark" ? "light" : "dark" });
    }
  }

  async #select(cue: Cue): Promise<void> {
    const { timeline } = this.#playground;
    // The reader may be ahead of the stream.
    if (!eventFor(cue, timeline.live.trace) && timeline.playback.phase === "streaming")
      await timeline.player?.finish();
    // The panels hear of new events once a frame.
    await new Promise(requestAnimationFrame);
    const event = eventFor(cue, timeline.live.trace);
    if (!event) return void (this.notice = "That has not happened in this run of the View.");
    this.front = "panels";
    inspector.panel = inspector.panel === "Stream" ? "Stream" : "Messages";
    timeline.goLive();
    timeline.select(event.index);
  }
}
