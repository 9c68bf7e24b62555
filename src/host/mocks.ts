import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import type { NetworkEvent, ViewRequest } from "../probe/network/connection";

/** Bodies are in base64, since they cross the relay as JSON. */
interface Payload {
  headers: [string, string][];
  body: string;
}

export type MockRequest = Payload & { method: string; url: string };
/** `refuse` is a network error. */
export type MockResponse = (Payload & { status: number }) | "refuse" | "unhandled";

/** The user's stand-in for the network. */
export type Mock = (request: MockRequest) => Promise<MockResponse>;

export type Mocked = NetworkEvent[] | "unhandled";

/**
 * Passes the View's requests to a Mock. With `keeps`, every mount gets the same answers even from a stateful
 * Mock.
 */
export class Mocks {
  readonly #mock: Mock;
  readonly #kept?: Map<string, Promise<Mocked>>;

  constructor(mock: Mock, { keeps }: { keeps: boolean }) {
    this.#mock = mock;
    if (keeps) this.#kept = new Map();
  }

  answer({ method, url, headers, body }: ViewRequest): Promise<Mocked> {
    const request = { method, url, headers, body: toBase64(body) };
    const key = JSON.stringify(request);
    const answer = this.#kept?.get(key) ?? this.#ask(request);
    this.#kept?.set(key, answer);
    return answer;
  }

  async #ask(request: MockRequest): Promise<Mocked> {
    const response = await this.#mock(request);
    if (response === "unhandled") return response;
    if (response === "refuse") return [{ type: "failure" }];
    const { body, ...head } = response;
    return [{ type: "response", head }, { type: "data", data: fromBase64(body).slice() }, { type: "close" }];
  }
}
