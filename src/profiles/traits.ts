import * as z from "zod";

const pixels = z.number().positive();
const inset = z.number().nonnegative();
const permission = z.enum(["camera", "microphone", "geolocation", "clipboardWrite"]);

/** All the ways in which Viewlab lets one host differ from another. */
export const traitsSchema = z.strictObject({
  /** Replaces single capabilities of the spec's host. `null` withdraws one. */
  capabilities: z.record(z.string(), z.looseObject({}).nullable()),
  /** Capabilities that work though the host does not advertise them. */
  unadvertised: z.array(z.string()),
  displayModes: z.array(z.enum(["inline", "fullscreen", "pip"])),
  /** Whether the host context lists the display modes, as `availableDisplayModes`. */
  listsDisplayModes: z.boolean(),
  /** Whether a View starts in the `preferredDisplayMode` of its resource. */
  honoursPreferredMode: z.boolean(),
  /** With `height` it is fixed, with `maxHeight` capped, and with neither unbounded. */
  container: z.strictObject({ width: pixels, height: pixels.optional(), maxHeight: pixels.optional() }),
  /** Whether the View is told the container's width as `maxWidth`, in place of `width`. */
  sendsMaxWidth: z.boolean(),
  styleVariables: z.enum(["all", "no-status-colours", "none"]),
  /** Whether `styles.css.fonts` comes with the style variables. */
  sendsFonts: z.boolean(),
  sendsToolInfo: z.boolean(),
  platform: z.enum(["web", "desktop", "mobile"]),
  safeAreaInsets: z.strictObject({ top: inset, right: inset, bottom: inset, left: inset }),
  /** Whether the host provides `window.openai` and understands the `openai/*` metadata. */
  openaiBridge: z.boolean(),

  allowsEval: z.boolean(),
  allowsWasm: z.boolean(),
  allowsBlobWorkers: z.boolean(),
  allowsDataFonts: z.boolean(),
  /** Scripts at `blob:` and `data:` URLs. */
  allowsBlobScripts: z.boolean(),
  /** Images, audio and video at `blob:` URLs. */
  allowsBlobMedia: z.boolean(),
  /** Frames at `blob:` and `data:` URLs. */
  allowsBlobFrames: z.boolean(),
  allowsPopups: z.boolean(),
  allowsDownloadLinks: z.boolean(),
  /** The permissions that the host grants to a View whose resource asks for them. */
  permissions: z.array(permission),
  /** Origins from which resources load undeclared. */
  extraOrigins: z.array(z.url()),
  ignoredDomainLists: z.array(
    z.enum(["connectDomains", "resourceDomains", "frameDomains", "baseUriDomains"]),
  ),
  /** Whether `_meta.ui` counts on the `resources/list` entry, or only on the content item. */
  readsListingMetadata: z.boolean(),
  /** `url-hash`: `ui.domain` must be derived from the server's URL, in Claude's way. */
  domain: z.enum(["any", "url-hash"]),
  /** Which app directory the host has. The `directory` rules check an app against its requirements. */
  directory: z.enum(["none", "openai", "anthropic"]),

  partials: z.boolean(),
  /** `held-back`: the input waits for the result. `at-once`: both are there when the View connects. */
  delivery: z.enum(["in-order", "held-back", "at-once"]),
  cancellation: z.boolean(),
  teardown: z.boolean(),
  /** Whether the View stays on screen when the result is an error. */
  errorResults: z.boolean(),
  contextChanges: z.enum(["changed-fields", "whole-context", "none"]),
  remountResult: z.enum(["same", "emptied"]),
  /** Whether the model is given `structuredContent` beside `content`. */
  modelReadsStructuredContent: z.boolean(),
  /** The host replaces a longer result with a pointer to a file. `null` means that it has no limit. */
  maxResultCharacters: z.int().positive().nullable(),
});

export type Traits = z.infer<typeof traitsSchema>;

/** The strict reading of the specification: every feature that it defines, and no leniency. */
export const SPEC_TRAITS: Traits = {
  capabilities: {},
  unadvertised: [],
  displayModes: ["inline", "fullscreen", "pip"],
  listsDisplayModes: true,
  honoursPreferredMode: true,
  container: { width: 720, maxHeight: 5000 },
  sendsMaxWidth: false,
  styleVariables: "all",
  sendsFonts: true,
  sendsToolInfo: true,
  platform: "web",
  safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 0 },
  openaiBridge: false,
  allowsEval: false,
  allowsWasm: false,
  allowsBlobWorkers: false,
  allowsDataFonts: false,
  allowsBlobScripts: false,
  allowsBlobMedia: false,
  allowsBlobFrames: false,
  allowsPopups: false,
  allowsDownloadLinks: false,
  permissions: permission.options,
  extraOrigins: [],
  ignoredDomainLists: [],
  readsListingMetadata: true,
  domain: "any",
  directory: "none",
  partials: true,
  delivery: "in-order",
  cancellation: true,
  teardown: true,
  errorResults: true,
  contextChanges: "changed-fields",
  remountResult: "same",
  modelReadsStructuredContent: false,
  maxResultCharacters: null,
};
