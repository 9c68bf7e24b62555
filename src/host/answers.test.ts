import { expect, test } from "vitest";
import { Recorder } from "../trace/recorder";
import { Answers } from "./answers";

const READ = { key: "read", description: "read" };
const WRITE = { key: "write", description: "write", write: { name: "write", place: "write" } };

/** Each call to `inNewMount` makes the attempt from another mount. The server answers only when it is told to. */
function withSlowServer() {
  const sent = [];
  const answers = new Answers({ ask: (_hear, request) => request({}, {}) }, { keeps: true });
  const request = (_client, { signal }) =>
    new Promise((resolve, reject) => {
      sent.push({ signal, resolve });
      signal.addEventListener("abort", () => reject(new Error("Cancelled")));
    });
  function inNewMount(attempt) {
    const aborter = new AbortController();
    const caller = { role: "app", recorder: new Recorder("mount") };
    const { answer } = answers.to(attempt, caller, request, { signal: aborter.signal });
    return { answer: answer.catch(({ message }) => message), cancel: () => aborter.abort() };
  }
  return { sent, inNewMount };
}

test("a mount cannot cancel a read that another mount is waiting for", async () => {
  const { sent, inNewMount } = withSlowServer();
  const [first, second] = [inNewMount(READ), inNewMount(READ)];
  first.cancel();
  sent[0].resolve("Answer");
  expect([await second.answer, sent.length]).toEqual(["Answer", 1]);
});

test("a cancelled read is sent once more, and then cannot be cancelled", async () => {
  const { sent, inNewMount } = withSlowServer();
  inNewMount(READ).cancel();
  const second = inNewMount(READ);
  second.cancel();
  expect(sent.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  sent[1].resolve("Answer");
  expect(await second.answer).toBe("Answer");
});

test("a cancelled write is not sent again", async () => {
  const { sent, inNewMount } = withSlowServer();
  inNewMount(WRITE).cancel();
  expect([await inNewMount(WRITE).answer, sent.length]).toEqual(["Cancelled", 1]);
});
