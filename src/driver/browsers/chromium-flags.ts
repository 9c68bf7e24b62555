export const UNWANTED_FEATURES = [
  ...[
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "Translate",
  ],
  // The address bar's popups are web pages, which each window would load although nobody sees them.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"],
];

/** For a browser that Viewlab starts itself. */
export const LAUNCH_FLAGS = [
  // The browser exits when the pipe closes, so it never outlives the command.
  ...["--headless", "--remote-debugging-pipe", "--no-startup-window"],
  // Edge would otherwise relaunch itself without the pipe.
  "--edge-skip-compat-layer-relaunch",
  // Containers have no user namespaces for the sandbox, and little shared memory.
  ...["--no-sandbox", "--disable-dev-shm-usage"],
  // No prompts, no keychain access and no background network traffic.
  ...["--no-first-run", "--no-default-browser-check", "--password-store=basic", "--use-mock-keychain"],
  ...[
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
  ],
  ...[
    "--disable-extensions",
    "--disable-default-apps",
    "--disable-component-extensions-with-background-pages",
  ],
  `--disable-features=${UNWANTED_FEATURES.join()}`,
  // Never throttle or stop a page.
  ...["--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-hang-monitor"],
  ...["--disable-backgrounding-occluded-windows", "--disable-ipc-flooding-protection"],
  // The page opens a window for each further worker, and the screen has room for it.
  ...["--disable-popup-blocking", "--screen-info={1280x1280}"],
  // Render the same on every machine, with WebGL, and as if there were a mouse.
  ...["--disable-field-trial-config", "--force-color-profile=srgb", "--hide-scrollbars", "--mute-audio"],
  "--enable-unsafe-swiftshader",
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/** Puts sandboxed frames in a process of their own, so that a View that hangs leaves the host alive. */
export const BROWSER_FLAGS = ["--site-per-process"];
export const SPEED_FLAGS = [
  // Without a GPU, software compositing is faster than compositing on an emulated GPU.
  "--disable-gpu-compositing",
  // Make V8's young generation large enough for all that one mount allocates, so that collecting it is cheap.
  "--js-flags=--min-semi-space-size=64",
];
/** Blocks traffic that the content security policy does not govern, such as DNS prefetching. */
export const OFFLINE_FLAGS = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE localhost, EXCLUDE *.localhost",
];
