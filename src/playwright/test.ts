import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestInfo,
  type TestType,
} from "@playwright/test";
import { withViewlabBrowser } from "./launch";
import { NEWER_OPTIONS } from "./newer-options";
import { merged, type MountOptions, type ViewlabOptions } from "./options";
import { TestChat } from "./test-chat";
import type { View } from "./view";
import { WorkerSite } from "./worker-site";

export interface ViewlabFixtures {
  /** Mounts a View and, unless `paused`, plays its whole call. */
  mountView(options?: MountOptions): Promise<View>;
}

interface Internals {
  viewlabOptions: ViewlabOptions;
  viewlabContextKey: string;
  viewlabChat: TestChat;
}

type Test = TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & ViewlabOptions & ViewlabFixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
>;

/** The options of each running test. A matcher can get the running test's info, but not its fixtures. */
export const optionsOfTest = new WeakMap<TestInfo, ViewlabOptions>();

export const test: Test = base.extend<
  ViewlabOptions & ViewlabFixtures & Internals,
  { viewlabSite: WorkerSite }
>({
  target: [undefined, { option: true }],
  host: [undefined, { option: true }],
  allowCalls: [undefined, { option: true }],
  allowErrors: [false, { option: true }],
  viewlabConfig: [undefined, { option: true }],

  viewlabOptions: [
    async ({ target, host, allowCalls, allowErrors, viewlabConfig }, use, testInfo) => {
      const options = { target, host, allowCalls, allowErrors, viewlabConfig };
      optionsOfTest.set(testInfo, options);
      await use(options);
    },
    { auto: true, box: true },
  ],

  launchOptions: [
    async ({ launchOptions, browserName }, use, workerInfo) =>
      use(browserName === "chromium" ? await withViewlabBrowser(launchOptions, workerInfo) : launchOptions),
    { scope: "worker", box: true },
  ],

  viewlabSite: [
    async ({ browser }, use) => {
      const site = new WorkerSite(browser);
      await use(site);
      await site.close();
    },
    { scope: "worker", box: true },
  ],

  ...NEWER_OPTIONS,

  // Lists every option that is fixed when Playwright creates a context. Playwright reads the fixtures' names from the
  // destructuring pattern, so they must be spelled out.
  viewlabContextKey: [
    // prettier-ignore
    async function ({
      acceptDownloads, actionTimeout, baseURL, bypassCSP, clientCertificates, contextOptions, contrast,
      deviceScaleFactor, extraHTTPHeaders, forcedColors, geolocation, hasTouch, httpCredentials, ignoreHTTPSErrors,
      isMobile, locale, locateOnlyVisible, offline, permissions, proxy, reducedMotion, screen, serviceWorkers,
      storageState, timezoneId, userAgent, viewport,
    }, use) {
      await use(JSON.stringify([
        acceptDownloads, actionTimeout, baseURL, bypassCSP, clientCertificates, contextOptions, contrast,
        deviceScaleFactor, extraHTTPHeaders, forcedColors, geolocation, hasTouch, httpCredentials, ignoreHTTPSErrors,
        isMobile, locale, locateOnlyVisible, offline, permissions, proxy, reducedMotion, screen, serviceWorkers,
        storageState, timezoneId, userAgent, viewport,
      ]));
    },
    { box: true },
  ],

  viewlabChat: [
    async ({ viewlabSite, viewlabContextKey }, use, testInfo) => {
      const chat = new TestChat(viewlabSite, viewlabContextKey, testInfo);
      await use(chat);
      await chat.end();
    },
    { title: "Views" },
  ],

  // Playwright runs this fixture only for a test that asks for `page` or `context`.
  context: async ({ context, viewlabChat }, use) => {
    viewlabChat.ownContext = context;
    await use(context);
    await viewlabChat.end();
  },

  mountView: async ({ viewlabChat, viewlabOptions, colorScheme, locale, timezoneId }, use) => {
    const context = merged<McpUiHostContext>({
      theme: colorScheme === "dark" ? colorScheme : undefined,
      locale,
      timeZone: timezoneId,
    });
    await use((given = {}) => {
      const options = {
        ...merged<MountOptions>(viewlabOptions, given),
        context: merged(context, given.context),
      };
      return base.step("Mount a View", () => viewlabChat.mount(options), { box: true });
    });
  },
});
