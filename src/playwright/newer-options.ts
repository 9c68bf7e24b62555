import type { Fixtures, PlaywrightTestOptions } from "@playwright/test";

type Newer = "contrast" | "forcedColors" | "locateOnlyVisible" | "reducedMotion" | "screen";
type Options<Name extends keyof PlaywrightTestOptions> = Pick<PlaywrightTestOptions, Name>;

/** Playwright 1.62 has these options only inside `contextOptions`. Later versions declare them exactly as here. */
export const NEWER_OPTIONS: object = {
  contrast: [({ contextOptions: { contrast = "no-preference" } }, use) => use(contrast), { option: true }],
  forcedColors: [({ contextOptions: { forcedColors = "none" } }, use) => use(forcedColors), { option: true }],
  locateOnlyVisible: [
    ({ contextOptions }, use) => use(contextOptions.locateOnlyVisible ?? false),
    { option: true },
  ],
  reducedMotion: [
    ({ contextOptions: { reducedMotion = "no-preference" } }, use) => use(reducedMotion),
    { option: true },
  ],
  screen: [({ contextOptions }, use) => use(contextOptions.screen), { option: true }],
} satisfies Fixtures<Options<Newer>, object, Options<"contextOptions">>;
