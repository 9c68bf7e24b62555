import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import liveProbe from "../probe/live-probe.ts?guest";
import { settingOf } from "../profiles/setting";
import { textOf } from "../recording/recording";
import { emptied } from "../scenarios/alterations";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
import { resultOf, stateAfter, type CallState } from "./call-state";
import type { Gate } from "./gate";
import { LivePlayer, type LiveOptions, type LiveSubject } from "./live-player";
import type { Server } from "./server";

const START_HEIGHT = 150;

export interface PlayOptions extends Omit<
  LiveOptions,
  "setting" | "recorder" | "reach" | "sizing" | "probeSource" | keyof LiveSubject
> {
  server: Server;
  probeSource?: string;
  /** A gate without replay. It may outlive the mount, so that the user is asked for consent only once. */
  gate: Gate;
  /** Overrides parts of the host's own context, such as the theme. */
  context?: McpUiHostContext;
  /** The Trace that the new one continues. By default, the server's discovery Trace. */
  after?: Trace;
}

/** Mounts a View on the real clock. Nothing is streamed until the player is told to. */
export function startPlay(subject: LiveSubject, options: PlayOptions): LivePlayer {
  const { server, traits, context, after = server.discovery } = options;
  const recorder = new Recorder("live", after);
  recorder.trace.tool = subject.tool.name;
  const setting = settingOf(traits, subject.view);
  return new LivePlayer(subject, {
    probeSource: liveProbe,
    ...options,
    setting: { ...setting, context: { ...setting.context, ...context } },
    recorder,
    reach: "consented",
    sizing: { startHeight: START_HEIGHT },
  });
}

/**
 * Tears a View down and mounts it again, as when a chat is reopened: the View keeps its storage and view
 * state, and nothing is streamed. To show the call without making it again, pass the returned `call` to the
 * new player's `repeat`.
 */
export async function remount(
  old: LivePlayer,
  options: PlayOptions,
): Promise<{ player: LivePlayer; call: CallState }> {
  await old.tearDown();
  const { subject, call, playback, kept, recorder } = old;
  // If the call was cancelled before its input, the host has only the text that the model had written by
  // then.
  const text = textOf(subject.call.deltas.slice(0, playback.position));
  const deltas = call.is === "cancelled" && !call.afterInput && text ? [{ text, atMs: 0 }] : [];
  const player = startPlay(
    { ...subject, call: { ...subject.call, deltas }, arrival: undefined },
    { ...options, kept, after: recorder.trace },
  );
  const result = options.traits.remountResult === "emptied" && resultOf(call);
  return { player, call: result ? stateAfter({ result: emptied(result) }) : call };
}
