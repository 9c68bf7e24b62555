// What Viewlab answers when a server asks for elicitation, sampling or roots, and what the Trace says about that.
import type { Client, ClientCapabilities, JSONRPCMessage } from "@modelcontextprotocol/client";
import { missing, standIn, type Departure } from "../trace/departure";
import { excerpt } from "../values/excerpt";
import { dig, isObject, stringAt } from "../values/json";

/** Who made a call: the model, whose result the View shows, or the View itself. */
export type Role = "model" | "app";

export const INPUT_CAPABILITIES: ClientCapabilities = {
  elicitation: { form: {}, url: {} },
  sampling: {},
  roots: {},
};

const METHODS = ["elicitation/create", "sampling/createMessage", "roots/list"];
const PLACEHOLDER = "This is a placeholder from Viewlab, which has no model.";

/** The client uses these handlers both for direct requests and for those inside an `input_required` result. */
export function answerInputRequests(client: Client): void {
  // Accepting would agree to something in the user's name.
  client.setRequestHandler("elicitation/create", () => ({ action: "decline" }));
  client.setRequestHandler("sampling/createMessage", () => ({
    model: "viewlab-placeholder",
    role: "assistant",
    content: { type: "text", text: PLACEHOLDER },
    stopReason: "endTurn",
  }));
  // A chat with no folder open gives the same answer, so this one is no departure.
  client.setRequestHandler("roots/list", () => ({ roots: [] }));
}

/** Whether a server asks for input with a request of its own, as it does before protocol 2026-07-28. */
export function isInputRequest(message: JSONRPCMessage): boolean {
  return "id" in message && "method" in message && METHODS.includes(message.method);
}

/** Follows what the server says during one call, and notes where Viewlab's answers are not a real host's. */
export class InputDepartures {
  readonly #role: Role;
  #declined = false;
  #sampled = false;

  constructor(role: Role) {
    this.#role = role;
  }

  /** Returns the departures that a message from the server causes. A repeated request causes none. */
  after(message: JSONRPCMessage): Departure[] {
    const departures: Departure[] = [];
    for (const request of inputRequestsIn(message)) {
      const method = stringAt(request, "method");
      if (method === "elicitation/create" && !this.#declined) {
        this.#declined = true;
        const question = excerpt(stringAt(request, "params", "message")?.replace(/\s+/g, " "), 200);
        departures.push(
          this.#lack(
            `The server asked the user "${question}" (elicitation). Viewlab agrees to nothing in your name and declined, so the tool may not have done its work.`,
          ),
        );
      }
      if (method === "sampling/createMessage" && !this.#sampled) {
        this.#sampled = true;
        departures.push(
          standIn(
            "real-result",
            `The server asked for a model's reply (sampling), and Viewlab gave it a placeholder. ${this.#advice()}`,
          ),
        );
      }
    }
    if (this.#sampled && ("error" in message || dig(message, "result", "isError")))
      departures.push(
        this.#lack("The call failed after Viewlab gave it a placeholder for a model's reply (sampling)."),
      );
    return departures;
  }

  #lack(text: string): Departure {
    return missing(this.#role === "model" ? "result" : "answers", `${text} ${this.#advice()}`);
  }

  #advice(): string {
    return this.#role === "model"
      ? "Give the result that a real host would get with --result."
      : 'The View made this call. To test what follows, give its result with the Playwright fixture\'s "answers".';
  }
}

function inputRequestsIn(message: JSONRPCMessage): unknown[] {
  if (isInputRequest(message)) return [message];
  const requests = dig(message, "result", "inputRequests");
  return dig(message, "result", "resultType") === "input_required" && isObject(requests)
    ? Object.values(requests)
    : [];
}
