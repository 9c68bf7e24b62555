import type { ColorName } from "./colors";
import type { IconName } from "./icons";

export interface SubLayerKind {
  label: string;
  use: string;
  color: ColorName;
  /** The icon for components that do not name their own. */
  icon: IconName;
  /** A cross-cutting sub-layer serves every layer, so it is drawn separately and no arrow leads to it. */
  crossCutting?: true;
}

export const SUB_LAYERS = {
  presentation: {
    label: "Presentation",
    use: "Pages, and backends for front ends",
    color: "blue",
    icon: "browser",
  },
  api: { label: "APIs", use: "The contracts that callers depend on", color: "blue", icon: "api" },
  orchestration: {
    label: "Orchestration",
    use: "Workflows that span services",
    color: "pink",
    icon: "workflow",
  },
  services: { label: "Services", use: "Business logic", color: "violet", icon: "service" },
  intelligence: { label: "Intelligence", use: "Models, agents and ranking", color: "pink", icon: "model" },
  messaging: { label: "Messaging", use: "Queues, streams and their workers", color: "amber", icon: "queue" },
  data: { label: "Data access", use: "Caches, indexes and pipelines", color: "teal", icon: "cache" },
  security: {
    label: "Security",
    use: "Identity, secrets and policy",
    color: "slate",
    icon: "shield",
    crossCutting: true,
  },
  operations: {
    label: "Operations",
    use: "Monitoring, delivery and configuration",
    color: "slate",
    icon: "monitor",
    crossCutting: true,
  },
} satisfies Record<string, SubLayerKind>;

type SubLayerType = keyof typeof SUB_LAYERS;
export const SUB_LAYER_TYPES = Object.keys(SUB_LAYERS) as SubLayerType[];
