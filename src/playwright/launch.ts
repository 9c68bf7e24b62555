import type { LaunchOptions, WorkerInfo } from "@playwright/test";
import { BROWSER_FLAGS, UNWANTED_FEATURES } from "../driver/browsers/chromium-flags";
import { findChromium } from "../driver/browsers/find";

/**
 * Playwright turns off the feature `ThirdPartyStoragePartitioning`. Without it, Chrome denies all storage to a
 * cross-site frame in a private page, which is what a View in a test is. The only way to turn it on again is to
 * replace Playwright's whole `--disable-features` flag, so these are the other features that it names in versions
 * 1.62 and 1.66.
 */
const OFF_FOR_PLAYWRIGHT = `
  AimEnabled AutoDeElevate AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
  BlockOriginHeaderModificationOnRedirect BoundaryEventDispatchTracksNodeRemoval DestroyProfileOnBrowserClose
  DialMediaRouteProvider GlobalMediaControls HttpsFirstBalancedModeAutoEnable LensOverlay PreconnectToSearch
  SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin msEdgeUpdateLaunchServicesPreferredVersion
  msForceBrowserSignIn`
  .trim()
  .split(/\s+/);

/**
 * Adds the Chromium flags that Viewlab needs. Unless the project names a browser, it uses the same one as the
 * command.
 */
export async function withViewlabBrowser(
  options: LaunchOptions,
  { project }: WorkerInfo,
): Promise<LaunchOptions> {
  const named = options.executablePath ?? options.channel ?? project.use.channel;
  return {
    ...options,
    executablePath: named ? options.executablePath : await findChromium(),
    args: [
      ...BROWSER_FLAGS,
      `--disable-features=${[...UNWANTED_FEATURES, ...OFF_FOR_PLAYWRIGHT].join()}`,
      ...(options.args ?? []),
    ],
  };
}
