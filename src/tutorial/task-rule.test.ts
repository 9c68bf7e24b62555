import { expect, test } from "vitest";
import {
  ask,
  fromView,
  halt,
  judged,
  message,
  picture,
  teardown,
  teardownReply,
  thrown,
  toView,
} from "../rules/evidence.fixture";
import { ruleFor } from "./task-rule";

const verdictOn = (expected, events) =>
  judged(ruleFor("task", { goal: "", when: [], expect: [{ ...expected, otherwise: "No." }] }), {
    task: events,
  });
const showing = (...nodes) => picture("final", nodes);
const save = ask("tools/call", {
  name: "save",
  arguments: { stops: [{ name: "Castle" }, { name: "River" }] },
});
const saved = toView({ id: 7, result: {} });
const SAVE_THEN_REPLY = { inOrder: ["reply:tools/call", "reply:ui/resource-teardown"] };

test.each([
  [{ shows: "6.2 km" }, [showing("6.2", "km")], [showing({ text: "6.2 km", cutOff: "box" })]],
  [{ hides: /\bmin\b/ }, [showing("minutes")], [showing("0 min")]],
  [{ shows: { control: "Save" } }, [showing({ target: { name: "Save" } })], [showing("Save")]],
  [
    { shows: { newText: true } },
    [picture("working", ["A"]), showing("B")],
    [picture("working", ["A"]), showing("A", "")],
  ],
  [{ sent: "tools/call", once: true }, [save], [save, save]],
  [
    { sent: "tools/call", with: { arguments: { stops: [{ name: /Riv/ }] } } },
    [save],
    [ask("tools/call", { arguments: { stops: [] } })],
  ],
  [
    { neverSent: "tools/call" },
    [message("host", "server", { method: "tools/call" })],
    [fromView({ method: "tools/call" })],
  ],
  [SAVE_THEN_REPLY, [teardown, save, saved, teardownReply], [teardown, save, teardownReply, saved]],
  [SAVE_THEN_REPLY, [save, saved, teardown, teardownReply], [teardown, teardownReply]],
])("%j tells two Traces apart", async (expected, right, wrong) => {
  expect(await verdictOn(expected, right)).toBe("pass");
  expect(await verdictOn(expected, wrong)).toBe("fail: No.");
});

test("a failure names what the View threw", async () => {
  expect(await verdictOn({ shows: "B" }, [thrown("km is not defined")])).toMatch(
    /^fail: No\. .*km is not defined/,
  );
});

test("a mount that ends early earns no pass, and fails if a control is missing", async () => {
  expect(await verdictOn({ neverSent: "tools/call" }, [halt("no-handshake")])).toMatch(/^unknown/);
  expect(await verdictOn({ neverSent: "tools/call" }, [halt("skipped")])).toMatch(/^fail/);
});
