import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import type { RequestContent, StoredResponse, ViewRequest } from "../probe/link";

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

export type Mocked = StoredResponse | "refuse" | "unhandled";

/** Puts the View's requests to a Mock. If answers are kept, one with state still shows every mount the same. */
export class Mocks {
  readonly #mock: Mock;
  readonly #kept?: Map<string, Promise<Mocked>>;

  constructor(mock: Mock, { keeps }: { keeps: boolean }) {
    this.#mock = mock;
    if (keeps) this.#kept = new Map();
  }

  answer({ method, url }: ViewRequest, { headers, bytes }: RequestContent): Promise<Mocked> {
    const request = { method, url, headers, body: toBase64(new Uint8Array(bytes)) };
    const key = JSON.stringify(request);
    const answer = this.#kept?.get(key) ?? this.#ask(request);
    this.#kept?.set(key, answer);
    return answer;
  }

  async #ask(request: MockRequest): Promise<Mocked> {
    const response = await this.#mock(request);
    return typeof response === "string"
      ? response
      : { ...response, body: fromBase64(response.body).slice().buffer };
  }
}
