/** The source of each export in package.json. It is built to `dist/<name>.js` and `dist/types/<name>.d.ts`. */
export const EXPORTS = {
  library: "src/library.ts",
  playwright: "src/playwright/index.ts",
};
