import { expect, test } from "vitest";
import { fromView, judged, toView } from "../evidence.fixture";
import { answersRequests } from "./answers-requests";

const asked = (method) => toView({ id: 1, method });
const refusal = fromView({ id: 1, error: { code: -32601, message: "No" } });

test.each([
  ["an error for a ping", { clicks: [asked("ping"), refusal] }, /^pass/],
  ["silence", { clicks: [asked("ping")] }, /^fail: ping gets no reply/],
  [
    "silence on an unknown method",
    { clicks: [asked("viewlab/no-such-method")] },
    /^fail: A request for a method that it does not know/,
  ],
  [
    "tools that cannot be listed",
    { clicks: [asked("tools/list"), refusal] },
    /^fail.*declares the tools capability/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(answersRequests, runs)).toMatch(expected);
});
