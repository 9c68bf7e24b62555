import type { Profile } from "./profile";
import { STYLE_VARIABLES } from "./style-variables";

const ALL_CONTENT = { text: {}, image: {}, audio: {}, resource: {}, resourceLink: {} };

/** The strict reading of the specification: every feature that it defines, and no leniency. */
export const specProfile: Profile = {
  id: "spec",
  capabilities: {
    openLinks: {},
    downloadFile: {},
    serverTools: {},
    serverResources: {},
    logging: {},
    message: ALL_CONTENT,
    updateModelContext: { ...ALL_CONTENT, structuredContent: {} },
    viewState: { maxBytes: 64 * 1024 },
    sampling: {},
  },
  context: {
    theme: "light",
    styles: { variables: STYLE_VARIABLES },
    displayMode: "inline",
    availableDisplayModes: ["inline", "fullscreen", "pip"],
    locale: "en-US",
    timeZone: "UTC",
    userAgent: "viewlab",
    platform: "web",
    deviceCapabilities: { touch: false, hover: true },
    safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 0 },
    viewState: null,
  },
  container: { width: 720, maxHeight: 5000 },
};
