import { createParser } from "eventsource-parser";
import { messageOf } from "../../values/error-message";
import { tryParse } from "../../values/json";
import { Secrets } from "../../values/secrets";
import { Capture, timedDeltas } from "../capture";
import { textFrames } from "../framing/text";
import { refuseOversized } from "../limits";
import type { Call, Recording } from "../recording";
import { APIS, byApiName, endpointOf, type Answered, type Api, type OfferedTool } from "./apis";
import { post } from "./request";

export interface Question {
  api: keyof typeof APIS;
  baseUrl: string;
  key: string;
  model: string;
  prompt: string;
}

interface Listener {
  signal: AbortSignal;
  /** A call has begun. Its deltas grow in place, and it is in its final state when `ask` returns. */
  onCall(call: Call): void;
}

/** Throws if the model never answers. Once it has begun to, whatever arrived is kept, with the error beside it. */
export async function ask(
  question: Question,
  tools: OfferedTool[],
  { signal, onCall }: Listener,
  turns: Answered[][] = [],
): Promise<Recording> {
  const api: Api = APIS[question.api];
  const key = question.key.trim();
  const offered = byApiName(tools);
  const apiName = (name: string): string => [...offered].find(([, tool]) => tool.name === name)?.[0] ?? name;
  // Call ids are made up. A Recording keeps none, and a provider needs only that each result matches its
  // call.
  const earlier = turns.flatMap((turn, number) =>
    api.messages(
      turn.map((call, index) => ({ ...call, name: apiName(call.name), id: `call_${number}_${index}` })),
    ),
  );
  const body = JSON.stringify({
    model: question.model.trim(),
    stream: true,
    messages: [{ role: "user", content: question.prompt }, ...earlier],
    ...api.body([...offered].map(([name, tool]) => ({ ...tool, name }))),
  });
  const headers = { "content-type": "application/json", ...api.headers(key) };
  const response = await post(endpointOf(api, question.baseUrl.trim()), { headers, body, signal }, key);

  const capture = new Capture();
  const growing: Call[] = [];
  const mcpName = (name: string): string => offered.get(name)?.name ?? name;
  function publish(): void {
    for (const [index, { name, fragments, startedAtMs }] of capture.log.calls.entries()) {
      const isNew = !growing[index];
      const call = (growing[index] ??= { name: mcpName(name), deltas: [], complete: false, arguments: null });
      for (const delta of timedDeltas(fragments.slice(call.deltas.length), startedAtMs))
        call.deltas.push(delta);
      if (isNew) onCall(call);
    }
  }

  try {
    for await (const text of payloads(response)) {
      for (const { event } of textFrames(text)) capture.read(event, performance.now());
      publish();
    }
    if (!capture.recognized) capture.log.fail("The answer is not a model's. Check the base URL.");
  } catch (error) {
    const cause =
      error instanceof TypeError
        ? "The connection dropped."
        : `The answer is unreadable. ${messageOf(error)}`;
    capture.log.fail(signal.aborted ? "You stopped the answer." : cause);
  }
  const recording = capture.recording(new Secrets().add(key));
  const calls = recording.calls.map((call, index) =>
    Object.assign(growing[index] ?? {}, call, { name: mcpName(call.name) }),
  );
  return { ...recording, calls };
}

/** Each event's data as it arrives; or the whole body, from an endpoint that does not stream. */
async function* payloads({ body }: Response): AsyncGenerator<string> {
  if (!body) return;
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unstreamed: string | undefined = "";
  let length = 0;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      refuseOversized("a stream file", (length += read.value.length));
      parser.feed(read.value);
      unstreamed = unstreamed === undefined || arrived.length > 0 ? undefined : unstreamed + read.value;
      yield* arrived.splice(0);
    }
  } finally {
    // Stops the model, and the bill, when the rest will not be read.
    reader.cancel().catch(() => {});
  }
  if (unstreamed !== undefined) return yield unstreamed;
  // The last event may lack its blank line. If it is cut in half, the call shows as cut off.
  parser.feed("\n\n");
  yield* arrived.filter((data) => tryParse(data) !== undefined);
}
