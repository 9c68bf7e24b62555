import { expect, test } from "vitest";
import { judged, replaced, settled } from "../evidence.fixture";
import { immediateDelivery } from "./immediate-delivery";

test.each([
  ["the same picture", { plain: settled(["Bread"]), immediate: settled(["Bread"]) }, /^pass/],
  ["missed data", { plain: settled(["Bread"]), immediate: settled([]) }, /^fail.*\n- <p> "Bread"/],
  [
    "a call that we withheld",
    { plain: settled(["Bread"]), immediate: [replaced("answers"), settled([])] },
    /^unknown/,
  ],
  [
    "a drawing that only met a lower frame",
    { plain: settled(["A", "B"], { frameHeight: 380 }), immediate: settled(["A"]) },
    /^pass/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(immediateDelivery, runs)).toMatch(expected);
});
