import type { LiveStream } from "../../host/live-player";
import { parseBaseUrl, type Answered } from "../../recording/live/apis";
import { ask, type Question } from "../../recording/live/ask";
import type { Call, Recording } from "../../recording/recording";
import { isVisibleTo } from "../../trace/tools";
import { messageOf } from "../../values/error-message";
import { excerpt } from "../../values/excerpt";
import { randomId } from "../../values/random";
import type { Playground } from "../state/playground.svelte";
import { toKept } from "./kept";
import { keptRecordings } from "./kept-recordings.svelte";
import { answerCall } from "./tool-answers";

/** Turns are limited because each one is a request that the user pays for. */
const MAX_TURNS = 8;

/**
 * The "Ask a model" form and its request. They are kept in memory only, outside the panel, so that the user can watch
 * the Messages panel while the model answers.
 */
class ModelRequest {
  readonly question = $state<Question>({ api: "anthropic", baseUrl: "", key: "", model: "", prompt: "" });
  request = $state.raw<AbortController>();
  problem = $state<string>();
  /** The names of the tools without a View whose results have been sent to the model. */
  answered = $state.raw<string[]>([]);
  #lastSent?: { key: string; origin: string };

  async ask(playground: Playground): Promise<void> {
    const { connection } = playground;
    if (!connection) return;
    const request = (this.request = new AbortController());
    const { signal } = request;
    const question = { ...this.question };
    let end = (): void => {};
    const arrival: LiveStream = {
      ended: new Promise<void>((resolve) => (end = resolve)),
      stop: () => request.abort(),
    };
    const id = randomId();
    const conversation: Recording = { version: 1, origin: "captured", timing: "captured", calls: [] };
    const turns: Answered[][] = [];
    let begun = 0;
    let shown = false;

    function onCall(call: Call): void {
      const kept = { id, call: begun++ };
      if (playground.connection !== connection) return request.abort();
      if (shown || !playground.tools.some(({ tool }) => tool.name === call.name)) return;
      shown = true;
      void playground.play({ ...conversation, calls: [call] }, kept, arrival);
    }

    [this.problem, this.answered] = [undefined, []];
    try {
      this.#holdKeyTo(parseBaseUrl(question.baseUrl.trim()).origin);
      const tools = playground.serverTools.filter((tool) => isVisibleTo("model", tool));
      if (tools.length === 0) throw new Error("The server has no tool that a model may see.");
      for (;;) {
        const answer = await ask(question, tools, { signal, onCall }, turns);
        Object.assign(conversation, answer, { calls: [...conversation.calls, ...answer.calls] });
        this.problem = problemWith(answer);
        if (shown || this.problem) break;
        if (turns.length + 1 === MAX_TURNS)
          throw new Error(`In ${MAX_TURNS} turns the model called no tool that has a View.`);
        const turn: Answered[] = [];
        for (const call of answer.calls) turn.push(await answerCall(connection, call, signal));
        turns.push(turn);
        this.answered = turns.flat().map(({ name }) => name);
      }
    } catch (error) {
      if (!signal.aborted) this.problem = messageOf(error);
    } finally {
      if (conversation.calls.length > 0)
        void keptRecordings.add(toKept(excerpt(question.prompt, 60), conversation, id));
      end();
      this.request = undefined;
    }
  }

  /** Clears the key and throws if it was last sent to another origin, so that it cannot leak to a new endpoint. */
  #holdKeyTo(origin: string): void {
    const { key } = this.question;
    const last = this.#lastSent;
    this.#lastSent = { key, origin };
    if (!key || key !== last?.key || origin === last.origin) return;
    this.question.key = "";
    throw new Error(`That key was for ${last.origin}, so it was not sent. Enter the one for ${origin}.`);
  }
}

function problemWith({ calls, error }: Recording): string | undefined {
  if (calls.length === 0)
    return error ?? "The model answered without calling a tool. Try a prompt that needs one.";
  if (error) return `${error} What had arrived is kept.`;
  return calls.every(({ complete }) => complete)
    ? undefined
    : "The answer ended before its call was complete.";
}

export const modelRequest = new ModelRequest();
