import { expect, test } from "vitest";
import { PROFILES } from "./built-in";
import { parseProfile, traitsOf } from "./profile";
import { SPEC_TRAITS } from "./traits";

test.each(PROFILES)("$id fits the schema, and each of its facts has a source and a date", (profile) => {
  for (const fact of Object.values(parseProfile(profile).facts)) {
    expect(fact).toMatchObject({
      basis: expect.any(String),
      source: expect.any(String),
      date: expect.stringMatching(/^\d{4}-\d\d/),
    });
  }
});

test("what a profile does not say falls back to the spec", () => {
  const profile = parseProfile({ version: 1, id: "mine", facts: { partials: { value: false } } });
  expect(traitsOf(profile)).toEqual({ ...SPEC_TRAITS, partials: false });
});

test("a misspelt fact is refused", () => {
  expect(() => parseProfile({ version: 1, id: "mine", facts: { partial: { value: false } } })).toThrow(
    '"partial"',
  );
});
