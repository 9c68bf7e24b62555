import { expect, test } from "vitest";
import { arimo } from "./arimo";

function charactersByAdvance(weight) {
  const table = {};
  for (const [character, { advanceWidth }] of arimo(weight).glyphs) {
    table[advanceWidth] = (table[advanceWidth] ?? "") + character;
  }
  return table;
}

// The View measures text with this table and never loads the font. `vitest run -u` regenerates the table.
test("the table of advances is the font's", async () => {
  const table = {
    unitsPerEm: arimo("regular").tables.head.unitsPerEm,
    regular: charactersByAdvance("regular"),
    bold: charactersByAdvance("bold"),
  };
  await expect(`${JSON.stringify(table, null, 2)}\n`).toMatchFileSnapshot("../text/arimo-advances.json");
});
