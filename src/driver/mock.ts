import { setTimeout as delay } from "node:timers/promises";
import type { RequestHandler } from "msw";
import type { Mock, MockRequest, MockResponse } from "../host/mocks";
import { messageOf } from "../values/error-message";

export type Msw = Pick<typeof import("msw"), "getResponse">;

const PATIENCE_MS = 15_000;

/** Runs msw handlers here in Node, so that no mocking code enters the View's frame. */
export function mockWith({ getResponse }: Msw, handlers: object[]): Mock {
  async function answer({ method, url, headers, body }: MockRequest): Promise<MockResponse> {
    const request = new Request(url, {
      method,
      headers,
      body: body ? Buffer.from(body, "base64") : undefined,
    });
    const response = await getResponse(handlers as RequestHandler[], request);
    if (!response || response.headers.get("x-msw-intention") === "passthrough") return "unhandled";
    if (response.type === "error") return "refuse";
    const bytes = Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: [...response.headers], body: bytes.toString("base64") };
  }

  async function giveUp(): Promise<never> {
    await delay(PATIENCE_MS, undefined, { ref: false });
    throw new Error(`It gave no whole answer in ${PATIENCE_MS / 1000} s.`);
  }

  return (request) =>
    Promise.race([answer(request), giveUp()]).catch((error) => {
      // The query may hold a key.
      const { origin, pathname } = new URL(request.url);
      throw new Error(`The handler for ${request.method} ${origin}${pathname} failed: ${messageOf(error)}`);
    });
}
