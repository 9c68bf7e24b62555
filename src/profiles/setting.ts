import {
  getPreferredDisplayMode,
  type McpUiDisplayMode,
  type McpUiHostCapabilities,
  type McpUiHostContext,
  type McpUiResourceCsp,
  type McpUiResourcePermissions,
  type McpUiStyles,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ViewResource } from "../trace/view-resource";
import { dig, listAt } from "../values/json";
import { admittedEntries, DOMAIN_LISTS, type Allowance, type Domains } from "./csp";
import { HOST_FONTS, STYLE_VARIABLES } from "./style-variables";
import type { Traits } from "./traits";

/** All that a View can notice of its host in one mount. */
export interface Setting {
  capabilities: McpUiHostCapabilities;
  unadvertised: string[];
  /** Its `displayMode` is the mode in which the View starts. */
  context: McpUiHostContext;
  container: Traits["container"];
  /** The origins that the policy lets through. */
  domains: Domains;
  allowances: Allowance[];
  /** Whether the View finds `window.openai`. */
  openaiBridge: boolean;
  /** The modes that the host can switch to, whether or not its context lists them. */
  displayModes: McpUiDisplayMode[];
  /** Those of the resource's permissions that the host grants. */
  permissions: McpUiResourcePermissions;
  sendsToolInfo: boolean;
  sendsMaxWidth: boolean;
}

const ALL_CONTENT = { text: {}, image: {}, audio: {}, resource: {}, resourceLink: {} };
const ALL_CAPABILITIES: McpUiHostCapabilities = {
  openLinks: {},
  downloadFile: {},
  serverTools: {},
  serverResources: {},
  logging: {},
  message: ALL_CONTENT,
  updateModelContext: { ...ALL_CONTENT, structuredContent: {} },
  viewState: { maxBytes: 64 * 1024 },
  sampling: {},
};
/** What each of these traits adds to the specification's policy. */
export const ALLOWANCES: Partial<Record<keyof Traits, Allowance[]>> = {
  allowsEval: [{ directive: "script-src", keyword: "eval" }],
  allowsWasm: [{ directive: "script-src", keyword: "wasm-eval" }],
  allowsBlobWorkers: [{ directive: "worker-src", keyword: "blob" }],
  allowsDataFonts: [{ directive: "font-src", keyword: "data" }],
  allowsBlobScripts: [
    { directive: "script-src", keyword: "blob" },
    { directive: "script-src", keyword: "data" },
  ],
  allowsBlobMedia: [
    { directive: "img-src", keyword: "blob" },
    { directive: "media-src", keyword: "blob" },
  ],
  allowsBlobFrames: [
    { directive: "frame-src", keyword: "blob" },
    { directive: "frame-src", keyword: "data" },
  ],
};
const STATUS_COLOUR = /^--color-(background|border)-(info|danger|success|warning)$/;

export function settingOf(traits: Traits, view: ViewResource): Setting {
  const meta = view.metaFromListing && !traits.readsListingMetadata ? {} : view.meta;
  const declared = domainsOf(traits, traits.openaiBridge ? [meta.csp, view.openaiCsp] : [meta.csp]);
  const permissions = Object.fromEntries(
    traits.permissions.filter((name) => dig(meta.permissions, name)).map((name) => [name, {}]),
  );
  const sandbox = { permissions, csp: approved(declared) };
  const capabilities = Object.entries({ ...ALL_CAPABILITIES, sandbox, ...traits.capabilities }).filter(
    ([, value]) => value,
  );
  const preferredMode = traits.honoursPreferredMode && getPreferredDisplayMode(meta, traits.displayModes);
  const mobile = traits.platform === "mobile";
  return {
    capabilities: Object.fromEntries(capabilities),
    unadvertised: traits.unadvertised,
    context: {
      theme: "light",
      ...stylesOf(traits),
      displayMode: preferredMode || "inline",
      ...(traits.listsDisplayModes && { availableDisplayModes: traits.displayModes }),
      locale: "en-US",
      timeZone: "UTC",
      userAgent: "viewlab",
      platform: traits.platform,
      deviceCapabilities: { touch: mobile, hover: !mobile },
      safeAreaInsets: traits.safeAreaInsets,
      viewState: null,
    },
    container: traits.container,
    domains: { ...declared, resourceDomains: [...(declared.resourceDomains ?? []), ...traits.extraOrigins] },
    allowances: Object.entries(ALLOWANCES).flatMap(([trait, allowances]) =>
      traits[trait as keyof Traits] ? allowances : [],
    ),
    openaiBridge: traits.openaiBridge,
    displayModes: traits.displayModes,
    permissions,
    sendsToolInfo: traits.sendsToolInfo,
    sendsMaxWidth: traits.sendsMaxWidth,
  };
}

/** The size of an inline container, in the fields that this host uses to report it. */
export function dimensionsOf(
  { sendsMaxWidth }: Setting,
  container: Setting["container"],
): McpUiHostContext["containerDimensions"] {
  const { width, ...heights } = container;
  return sendsMaxWidth ? { maxWidth: width, ...heights } : container;
}

function stylesOf({ styleVariables, sendsFonts }: Traits): McpUiHostContext {
  if (styleVariables === "none") return {};
  const sent = Object.entries(STYLE_VARIABLES).filter(
    ([name]) => styleVariables === "all" || !STATUS_COLOUR.test(name),
  );
  const variables = Object.fromEntries(sent) as McpUiStyles;
  return { styles: { variables, ...(sendsFonts && { css: { fonts: HOST_FONTS } }) } };
}

/** Merges the domain lists of these declarations, leaving out the lists that the host ignores. */
function domainsOf({ ignoredDomainLists }: Traits, declarations: unknown[]): Domains {
  const lists = DOMAIN_LISTS.map((list) => [
    list,
    ignoredDomainLists.includes(list) ? [] : declarations.flatMap((csp) => listAt(csp, list)),
  ]);
  return Object.fromEntries(lists);
}

/** The host reports only what enters its policy. A View's SDK would refuse an entry that is not a string. */
function approved(declared: Domains): McpUiResourceCsp {
  const lists = DOMAIN_LISTS.map((list) => [list, admittedEntries(declared, list)] as const);
  return Object.fromEntries(lists.filter(([, entries]) => entries.length > 0));
}
