import { expect, test } from "vitest";
import { healSource } from "./heal-source";

test.each([
  ["flowchart LR\nA --> B\nB --", "flowchart LR\nA --> B"],
  [
    "sequenceDiagram\nloop x\nalt y\nA->>B: z\nend\npar",
    "sequenceDiagram\nloop x\nalt y\nA->>B: z\nend\nend",
  ],
  ["classDiagram\nclass A {\n+id\n+na", "classDiagram\nclass A {\n+id\n}"],
])("heals %j", (partial, healed) => {
  expect(healSource(partial)).toBe(healed);
});
