import { expect, test } from "vitest";
import { Intake } from "./intake";

const MB = 2 ** 20;

test("keeps by name what JSON lacks", () => {
  const cyclic = [];
  cyclic.push(cyclic);
  expect([{ a: NaN, b: 1n }, cyclic, undefined].map((data) => new Intake().take(data).message)).toEqual([
    { a: "NaN", b: "1" },
    "(a value that is not JSON)",
    "(a value that is not JSON)",
  ]);
});

test("refuses bytes that would be written out one by one", () => {
  expect(new Intake().take({ bytes: new Uint8Array(5 * MB) }).excess).toContain("32 MB");
});

test("refuses the message that takes a mount past its limit", () => {
  const [intake, text] = [new Intake(), "x".repeat(30 * MB)];
  const excesses = Array.from({ length: 5 }, () => intake.take(text).excess);
  expect(excesses).toEqual([...Array(4), expect.stringContaining("in one mount is 128 MB")]);
});
