import { Gate } from "../../host/gate";
import type { Answered } from "../../recording/live/apis";
import type { Call } from "../../recording/recording";
import { Recorder } from "../../trace/recorder";
import { isVisibleTo } from "../../trace/tools";
import { messageOf } from "../../values/error-message";
import { textsOf } from "../parts/content";
import type { Connection } from "../state/connection";

/** Makes a model's call to a tool that has no View, as a host would, and returns the answer for the model. */
export async function answerCall(
  { server, consent }: Connection,
  { name, arguments: given }: Call,
  signal: AbortSignal,
): Promise<Answered> {
  const call = { name, arguments: given ?? {} };
  if (!server.tools.some((tool) => tool.name === name && isVisibleTo("model", tool)))
    return { ...call, text: "There is no such tool.", isError: true };
  try {
    const gate = new Gate(server, consent, { replay: false });
    const { content, structuredContent, isError } = await gate.callAsModel(call, new Recorder("talk"), {
      signal,
    });
    const text = textsOf(content, Infinity).join("\n") || JSON.stringify(structuredContent ?? {});
    return { ...call, text, isError: !!isError };
  } catch (error) {
    signal.throwIfAborted();
    return { ...call, text: messageOf(error), isError: true };
  }
}
