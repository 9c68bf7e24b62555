import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { CallState } from "../../host/call-state";
import { atMost } from "../../host/delay";
import type { LivePlayer, Playback } from "../../host/live-player";
import { TraceCursor } from "./trace-cursor.svelte";
import { paramsOf } from "../../trace/queries";

/** A View that never replies must not hold up the next one. */
const TEARDOWN_TIMEOUT_MS = 1000;
const STOPPED: Playback = { phase: "closed", playing: false, position: 0 };

function emptyCursor(): TraceCursor {
  return new TraceCursor({ version: 2, scenario: "live", events: [] });
}

/** Holds the live player and the Trace that is shown, and moves through either. */
export class Timeline {
  player = $state.raw<LivePlayer>();
  playback = $state.raw<Playback>({ ...STOPPED, phase: "handshake" });
  call = $state.raw<CallState>({ is: "streaming" });
  /** What to tell the user while the View hangs. */
  hang = $state<string>();
  viewTools = $state.raw<Tool[]>([]);
  live = $state.raw(emptyCursor());
  /** A finding's Trace or an opened file, shown instead of the live Trace. */
  saved = $state.raw<TraceCursor>();
  readonly cursor = $derived(this.saved ?? this.live);
  /** Whether the stage shows a snapshot instead of the live View. */
  readonly inPast = $derived(!!this.saved || this.live.selected !== undefined);
  readonly playing = $derived(this.inPast ? this.cursor.playing : this.playback.playing);
  /** Playback starts slower than real time, so that there is time to watch. */
  speed = $state(0.25);

  load(player: LivePlayer): void {
    this.goLive();
    this.player = player;
    this.follow(player);
    this.live = TraceCursor.following(player.recorder);
    this.viewTools = [];
    this.hang = undefined;
    player.speed = this.speed;
    void player.viewTools.then((tools) => this.player === player && (this.viewTools = tools));
  }

  /** Copies the player's state. A removed player may still report how its call ended, and is ignored. */
  follow(player: LivePlayer): void {
    if (player === this.player) [this.playback, this.call] = [player.playback, player.call];
  }

  /** Shows a Trace's messages, or none, on a stage that has no View. */
  showOnly(cursor = emptyCursor()): void {
    this.goLive();
    this.live = cursor;
  }

  async unload(): Promise<void> {
    const leaving = this.player;
    await atMost(TEARDOWN_TIMEOUT_MS, leaving?.tearDown());
    // Also remove any player that was started during the teardown.
    for (const player of [leaving, this.player]) player?.remove();
    this.player = undefined;
    this.playback = STOPPED;
    this.call = { is: "streaming" };
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.player) this.player.speed = speed;
  }

  /** Selects an event of the shown Trace, in every panel. */
  select(index: number): void {
    this.pause();
    this.cursor.selected = Math.max(0, Math.min(index, this.cursor.length - 1));
  }

  showSaved(cursor: TraceCursor, index = cursor.length - 1): void {
    this.pause();
    this.saved = cursor;
    this.select(index);
  }

  goLive(): void {
    this.cursor.stop();
    this.saved = undefined;
    this.live.selected = undefined;
  }

  pause(): void {
    this.cursor.stop();
    if (this.playback.playing) this.player?.pause();
  }

  /** If a past event is selected, this plays through the recorded events first, and then continues live. */
  play(): void {
    const { cursor, saved } = this;
    if (!this.inPast) return this.player?.play();
    if (saved && cursor.neighbour(1) === undefined) cursor.selected = 0;
    // A live Trace was already recorded at the chosen speed, so only later changes of speed apply to it.
    const startSpeed = this.speed;
    cursor.play(
      () => (saved ? this.speed : this.speed / startSpeed),
      () => {
        if (saved) return;
        this.goLive();
        if (this.playback.phase === "streaming") this.player?.play();
      },
    );
  }

  step(direction: 1 | -1): void {
    const next = this.cursor.neighbour(direction);
    if (next !== undefined) this.select(next);
    else if (direction === -1 || this.saved) return;
    else if (this.inPast) this.goLive();
    else void this.player?.step();
  }

  /** Returns a function that brings a new player to where the current one is paused, or else to the end. */
  catchUp(): (player: LivePlayer) => Promise<void> {
    const { phase, playing, position } = this.playback;
    const paused = phase === "streaming" && !playing;
    return (player) => (paused ? player.streamTo(position) : player.finish());
  }

  /** Returns a function that brings a new player to the live Trace's selected event, without calling the tool again. */
  catchUpWithSelection(): (player: LivePlayer) => Promise<void> {
    const { live } = this;
    const { deltas } = live.written;
    const [input, result, cancelled] = ["input", "result", "cancelled"].map((name) =>
      live.latest(`ui/notifications/tool-${name}`),
    );
    return async (player) => {
      await player.streamTo(deltas);
      if (input) await player.sendInput();
      if (result) await player.finish(paramsOf(result) as CallToolResult);
      if (cancelled) await player.cancel();
    };
  }
}
