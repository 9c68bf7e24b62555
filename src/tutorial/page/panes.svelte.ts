import { atMost } from "../../host/delay";
import type { LivePlayer } from "../../host/live-player";
import { inspector } from "../../playground/state/inspector.svelte";
import { REPLY_WAIT_MS } from "../../scenarios/scenario";
import type { TraceEvent } from "../../trace/trace";
import { eventFor, type TextLink } from "../text-link";
import type { Lesson } from "../lesson";
import type { Exercise } from "./exercise.svelte";

export const PANES = { lesson: "Lesson", code: "Code", stage: "View", panels: "Messages" };

/** What the learner is looking at. The links in a lesson's text change it. */
export class Panes {
  /** Where panes must share a place, this one is on top. */
  front = $state<keyof typeof PANES>("lesson");
  /** The open file, and a word to show in it. */
  place = $state.raw<{ file: string; word?: string }>({ file: "view.html" });
  showsSolution = $state(false);
  /** Why the last link led nowhere. */
  notice = $state<string>();
  readonly #exercise: Exercise;
  /**
   * Goes up with each link and lesson, so that a link which is still waiting can tell that a later one has replaced
   * it.
   */
  #turn = 0;

  constructor(exercise: Exercise) {
    this.#exercise = exercise;
  }

  open({ focus, panel }: Lesson): void {
    this.#turn++;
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

  async follow(link: TextLink): Promise<void> {
    const turn = ++this.#turn;
    this.notice = undefined;
    if (link[0] === "file") return this.showFile(link[1], link[2]);
    if (link[0] === "panel") {
      this.front = "panels";
      inspector.panel = link[1];
      return;
    }
    await this.#exercise.opened;
    if (turn === this.#turn) await (link[0] === "host" ? this.#playHost(link[1]) : this.#select(link, turn));
  }

  async #playHost(action: Extract<TextLink, ["host", string]>[1]): Promise<void> {
    const { playground } = this.#exercise;
    this.front = "stage";
    playground.timeline.goLive();
    switch (action) {
      case "replay":
        return playground.replay();
      case "cancel":
        return playground.cancelHalfway();
      case "fail":
        return playground.failResult();
      case "remount":
        return playground.remount();
      case "theme":
        return playground.setHost({ theme: playground.host.theme === "dark" ? "light" : "dark" });
    }
  }

  async #select(link: TextLink, turn: number): Promise<void> {
    const { timeline } = this.#exercise.playground;
    const find = (): TraceEvent | undefined => eventFor(link, timeline.live.trace);
    // The reader may click before the event has happened, even before the View has connected, so play on and wait for
    // it.
    let mayYetCome = !find();
    if (mayYetCome)
      void atMost(REPLY_WAIT_MS, timeline.player && playToEnd(timeline.player)).then(
        () => (mayYetCome = false),
      );
    while (mayYetCome && !find()) await nextFrame();
    // The panels take in new events once a frame, so wait for one more.
    await nextFrame();
    if (turn !== this.#turn) return;
    const event = find();
    if (!event) return void (this.notice = "That has not happened yet. First do what the text says.");
    this.front = "panels";
    inspector.panel = inspector.panel === "Stream" ? "Stream" : "Messages";
    timeline.goLive();
    timeline.select(event.index);
  }
}

const nextFrame = (): Promise<unknown> => new Promise(requestAnimationFrame);

/** Plays the call to its end, and resolves once the host has received everything that the View sent in response. */
async function playToEnd(player: LivePlayer): Promise<void> {
  try {
    await player.finish();
    // The probe replies on the View's own channel, so its reply arrives after all the View's earlier messages.
    await player.session.frame.probe.remote.ping();
  } catch {
    // The View has been removed, so no more messages will come.
  }
}
