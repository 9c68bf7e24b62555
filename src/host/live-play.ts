import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import liveProbe from "../probe/live-probe.ts?guest";
import { settingOf } from "../profiles/setting";
import { emptied } from "../scenarios/alterations";
import { Recorder } from "../trace/recorder";
import type { Trace } from "../trace/trace";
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
  /** One without replay, which may outlive the mount so that consent is asked for once. */
  gate: Gate;
  /** What differs from the host's own context, such as the theme. */
  context?: McpUiHostContext;
  /** The Trace goes on from this one. By default, from the server's discovery. */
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
 * Tears a View down and mounts it again, as when a chat is reopened: with its storage and view state, and with no
 * stream. `finish` on the new player sends the input and the earlier result, so the tool is not called twice.
 */
export async function remount(player: LivePlayer, options: PlayOptions): Promise<LivePlayer> {
  await player.tearDown();
  const { subject, result, kept, recorder } = player;
  const again = result && options.traits.remountResult === "emptied" ? emptied(result) : result;
  return startPlay(
    {
      ...subject,
      call: { ...subject.call, deltas: [] },
      result: again ?? subject.result,
      arrival: undefined,
    },
    { ...options, kept, after: recorder.trace },
  );
}
