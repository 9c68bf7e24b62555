const UNWANTED_FEATURES = [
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
  // It ends when the pipe closes, and so outlives no command.
  ...["--headless", "--remote-debugging-pipe", "--no-startup-window"],
  // Edge would otherwise start itself anew, without the pipe.
  "--edge-skip-compat-layer-relaunch",
  // Containers have no user namespaces for the sandbox, and little shared memory.
  ...["--no-sandbox", "--disable-dev-shm-usage"],
  // It asks nothing of the user, the keychain or the network.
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
  // It holds no page back.
  ...["--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-hang-monitor"],
  ...["--disable-backgrounding-occluded-windows", "--disable-ipc-flooding-protection"],
  // The page opens a window for each further worker, and the screen has room for it.
  ...["--disable-popup-blocking", "--screen-info={1280x1280}"],
  // It draws the same on every machine, with WebGL and as if there were a mouse.
  ...["--disable-field-trial-config", "--force-color-profile=srgb", "--hide-scrollbars", "--mute-audio"],
  "--enable-unsafe-swiftshader",
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/** Puts sandboxed frames in a process of their own, so that a View that hangs leaves the host alive. */
export const BROWSER_FLAGS = ["--site-per-process"];
export const SPEED_FLAGS = [
  // Without a GPU, compositing on an emulated one is the slower way.
  "--disable-gpu-compositing",
  // Room for all that one mount allocates, so that it dies young.
  "--js-flags=--min-semi-space-size=64",
];
/** A second wall behind the policy, for what it does not govern, such as DNS prefetching. */
export const OFFLINE_FLAGS = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE localhost, EXCLUDE *.localhost",
];
