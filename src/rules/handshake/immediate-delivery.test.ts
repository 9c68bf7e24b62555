import { expect, test } from "vitest";
import { caveat, judged, settled } from "../evidence.fixture";
import { immediateDelivery } from "./immediate-delivery";

test.each([
  ["the same picture", { plain: settled(["Bread"]), immediate: settled(["Bread"]) }, /^pass/],
  ["missed data", { plain: settled(["Bread"]), immediate: settled([]) }, /^fail.*\n- <p> "Bread"/],
  [
    "a call that we withheld",
    { plain: settled(["Bread"]), immediate: [caveat("withheld"), settled([])] },
    /^unknown/,
  ],
])("%s", async (...[, runs, expected]) => {
  expect(await judged(immediateDelivery, runs)).toMatch(expected);
});
