import type { Arrival } from "../../host/live-player";
import { parseBaseUrl } from "../../recording/live/apis";
import { ask, type Question } from "../../recording/live/ask";
import type { Call, Recording } from "../../recording/recording";
import { isVisibleTo } from "../../trace/tools";
import { messageOf } from "../../values/error-message";
import { excerpt } from "../../values/excerpt";
import type { Playground } from "../state/playground.svelte";
import { toKept } from "./kept";
import { keptRecordings } from "./kept-recordings.svelte";

/** The form and its request. They outlive the panel, in memory alone, so that Messages can be watched meanwhile. */
class ModelRequest {
  readonly question = $state<Question>({ api: "anthropic", baseUrl: "", key: "", model: "", prompt: "" });
  request = $state.raw<AbortController>();
  problem = $state<string>();
  #lastSent?: { key: string; origin: string };

  async ask(playground: Playground): Promise<void> {
    const request = (this.request = new AbortController());
    const question = { ...this.question };
    let end = (): void => {};
    const arrival: Arrival = {
      ended: new Promise<void>((resolve) => (end = resolve)),
      stop: () => request.abort(),
    };
    let shown = false;

    function onCall(call: Call): void {
      if (shown || !playground.tools.some(({ tool }) => tool.name === call.name)) return;
      shown = true;
      void playground.play({ version: 1, origin: "captured", timing: "captured", calls: [call] }, arrival);
    }

    this.problem = undefined;
    try {
      this.#holdKeyTo(parseBaseUrl(question.baseUrl.trim()).origin);
      const tools = playground.serverTools.filter((tool) => isVisibleTo("model", tool));
      if (tools.length === 0) throw new Error("The server has no tool that a model may see.");
      const recording = await ask(question, tools, { signal: request.signal, onCall });
      this.problem = shortfallOf(recording, shown);
      if (recording.calls.length > 0)
        void keptRecordings.add(toKept(excerpt(question.prompt, 60), recording));
    } catch (error) {
      if (!request.signal.aborted) this.problem = messageOf(error);
    } finally {
      end();
      this.request = undefined;
    }
  }

  /** A key that is left in the form must not follow a change of endpoint. */
  #holdKeyTo(origin: string): void {
    const { key } = this.question;
    const last = this.#lastSent;
    this.#lastSent = { key, origin };
    if (!key || key !== last?.key || origin === last.origin) return;
    this.question.key = "";
    throw new Error(`That key was for ${last.origin}, so it was not sent. Enter the one for ${origin}.`);
  }
}

function shortfallOf({ calls, error }: Recording, shown: boolean): string | undefined {
  if (calls.length === 0)
    return error ?? "The model answered without calling a tool. Try a prompt that needs one.";
  if (error) return `${error} What had arrived is kept.`;
  if (calls.some(({ complete }) => !complete)) return "The answer ended before its call was complete.";
  return shown ? undefined : "The model called no tool that has a View.";
}

export const modelRequest = new ModelRequest();
