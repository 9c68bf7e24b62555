import { expect, onTestFinished, test, vi } from "vitest";
import { Inbox } from "../probe/network/inbox";
import { delay } from "./delay";
import { devServerSocket } from "./dev-server";

function setUp(hotUpdates) {
  const [sockets, heard, sent] = [[], [], []];
  const [onReload, onError] = [vi.fn(), vi.fn()];
  function connect(request) {
    const inbox = new Inbox([{ type: "open", protocol: request.protocols[0] }]);
    sockets.push({ request, inbox });
    return { next: () => inbox.next(), send: (data) => sent.push(data), close() {} };
  }
  const request = { url: "ws://dev.test/?token=1", protocols: ["vite-hmr"] };
  const view = devServerSocket(request, { connect, hotUpdates, onReload, onError });
  onTestFinished(() => view.close());
  void (async () => {
    for (;;) heard.push(await view.next().then(({ type, data }) => (data ? JSON.parse(data).type : type)));
  })();
  function say(...types) {
    for (const type of types)
      sockets[0].inbox.put({ type: "data", data: JSON.stringify({ type, err: "why" }) });
    return delay();
  }
  return { view, sockets, heard, sent, onReload, onError, say };
}

test("in a check the View hears nothing that would change it, and nothing that it says goes out", async () => {
  const { view, heard, sent, onReload, onError, say } = setUp(false);
  view.send('{"type":"custom","event":"vite:invalidate"}');
  await say("connected", "error", "update");
  expect(onReload).not.toHaveBeenCalled();
  await say("full-reload");
  expect([heard, sent, onReload.mock.calls, onError.mock.calls]).toEqual([
    ["open", "connected"],
    [],
    [[]],
    [["why"]],
  ]);
});

test("a live View gets updates, but the host takes over reloads and the update after an error", async () => {
  const { view, heard, sent, onReload, say } = setUp(true);
  await say("connected", "update", "full-reload", "error", "update");
  view.send('{"type":"custom","event":"vite:invalidate"}');
  expect([heard, sent]).toEqual([["open", "connected", "update", "error"], []]);
  expect(onReload).toHaveBeenCalledTimes(3);
});

test("a live View is mounted again once its server is back", async () => {
  const { sockets, heard, onReload } = setUp(true);
  sockets[0].inbox.put({ type: "close" });
  await vi.waitFor(() => expect(onReload).toHaveBeenCalledOnce(), 5000);
  expect(sockets[1].request).toEqual({ url: "ws://dev.test/", protocols: ["vite-ping"] });
  expect(heard).toEqual(["open", "connected"]);
});

test("a View that has been removed asks for no reload", async () => {
  const { view, onReload, say } = setUp(true);
  view.close();
  await say("full-reload");
  expect(onReload).not.toHaveBeenCalled();
});
