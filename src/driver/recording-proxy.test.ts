import { http, HttpResponse, passthrough } from "msw";
import { setupServer } from "msw/node";
import { expect, onTestFinished, test } from "vitest";
import { geminiCall, KEY } from "../recording/streams.fixture";
import { startRecordingProxy } from "./recording-proxy";

test("records Gemini's array, and keeps a key in the query out of the error", async () => {
  const events = [
    geminiCall({ name: "a", args: { city: "東京" } }),
    { error: { message: `Expired: ${KEY}` } },
  ];
  const recordings = [];
  const listener = { onRecording: async (recording) => recordings.push(recording), onProblem: expect.fail };
  const proxy = await startRecordingProxy(new URL("https://model.test/v1beta"), 0, listener);
  const upstream = setupServer(
    http.post(`${proxy.baseUrl}/*`, passthrough),
    http.post("https://model.test/v1beta/models/m", ({ request }) =>
      HttpResponse.json(request.url.endsWith(`?key=${KEY}`) ? events : []),
    ),
  );
  upstream.listen({ onUnhandledRequest: "error" });
  onTestFinished(() => upstream.close());

  const response = await fetch(`${proxy.baseUrl}/models/m?key=${KEY}`, { method: "POST", body: "{}" });
  expect(await response.json()).toEqual(events);
  await proxy.close();
  expect(recordings).toMatchObject([
    { calls: [{ arguments: { city: "東京" } }], error: "Expired: [secret]" },
  ]);
});
