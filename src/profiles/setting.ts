import type {
  McpUiHostCapabilities,
  McpUiHostContext,
  McpUiStyles,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ViewResource } from "../trace/view-resource";
import { listAt } from "../values/json";
import { DOMAIN_LISTS, type Allowance, type Domains } from "./csp";
import { STYLE_VARIABLES } from "./style-variables";
import type { Traits } from "./traits";

/** All that a View can notice of its host in one mount. */
export interface Setting {
  capabilities: McpUiHostCapabilities;
  unadvertised: string[];
  context: McpUiHostContext;
  container: Traits["container"];
  /** The origins that the policy lets through. */
  domains: Domains;
  allowances: Allowance[];
  /** Whether the View finds `window.openai`. */
  openaiBridge: boolean;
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
const ALLOWANCES = {
  allowsEval: { directive: "script-src", keyword: "eval" },
  allowsWasm: { directive: "script-src", keyword: "wasm-eval" },
  allowsBlobWorkers: { directive: "worker-src", keyword: "blob" },
  allowsDataFonts: { directive: "font-src", keyword: "data" },
} as const;
const STATUS_COLOUR = /^--color-(background|border)-(info|danger|success|warning)$/;

export function settingOf(traits: Traits, view: ViewResource): Setting {
  const capabilities = Object.entries({ ...ALL_CAPABILITIES, ...traits.capabilities }).filter(
    ([, value]) => value,
  );
  const mobile = traits.platform === "mobile";
  return {
    capabilities: Object.fromEntries(capabilities),
    unadvertised: traits.unadvertised,
    context: {
      theme: "light",
      ...stylesOf(traits),
      displayMode: "inline",
      availableDisplayModes: traits.displayModes,
      locale: "en-US",
      timeZone: "UTC",
      userAgent: "viewlab",
      platform: traits.platform,
      deviceCapabilities: { touch: mobile, hover: !mobile },
      safeAreaInsets: traits.safeAreaInsets,
      viewState: null,
    },
    container: traits.container,
    domains: domainsOf(traits, view),
    allowances: Object.entries(ALLOWANCES).flatMap(([trait, allowance]) =>
      traits[trait as keyof Traits] ? allowance : [],
    ),
    openaiBridge: traits.openaiBridge,
  };
}

function stylesOf({ styleVariables }: Traits): McpUiHostContext {
  if (styleVariables === "none") return {};
  const variables = Object.entries(STYLE_VARIABLES).filter(
    ([name]) => styleVariables === "all" || !STATUS_COLOUR.test(name),
  );
  return { styles: { variables: Object.fromEntries(variables) as McpUiStyles } };
}

function domainsOf(traits: Traits, { meta, metaFromListing, openaiCsp }: ViewResource): Domains {
  const declared = metaFromListing && !traits.readsListingMetadata ? undefined : meta.csp;
  const declarations = traits.openaiBridge ? [declared, openaiCsp] : [declared];
  const lists = DOMAIN_LISTS.map((list) => {
    const entries = new Set(declarations.flatMap((csp) => listAt(csp, list)));
    const honoured = traits.ignoredDomainLists.includes(list) ? [] : [...entries];
    return [list, list === "resourceDomains" ? [...honoured, ...traits.extraOrigins] : honoured];
  });
  return Object.fromEntries(lists);
}
