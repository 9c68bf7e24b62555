import { COLOR_FAMILIES, FAMILY_NAMES, type FamilyName } from "./colors";
import { ICONS } from "./icons";
import { SUB_LAYERS } from "./sub-layers";

export const REGISTRY_NAMES = ["sub-layers", "colors", "icons"] as const;
export type RegistryName = (typeof REGISTRY_NAMES)[number];

export const REGISTRY_PURPOSES: Record<RegistryName, string> = {
  "sub-layers": "The values of a sub-layer's `type`, each with its default label, colour and icon.",
  colors: "The values of `color`, in each `colorFamily`.",
  icons: "The values of a component's `icon`.",
};

/** A registry as the model reads it. `family` narrows the colours. */
export function readRegistry(name: RegistryName, family?: FamilyName): object {
  return { name, description: REGISTRY_PURPOSES[name], ...contentsOf(name, family) };
}

function contentsOf(name: RegistryName, family?: FamilyName): object {
  switch (name) {
    case "sub-layers":
      return { entries: Object.entries(SUB_LAYERS).map(([id, kind]) => ({ id, ...kind })) };
    case "icons":
      return { entries: Object.entries(ICONS).map(([id, { use }]) => ({ id, use })) };
    case "colors":
      return {
        families: Object.fromEntries(
          (family ? [family] : FAMILY_NAMES).map((id) => [id, COLOR_FAMILIES[id]]),
        ),
      };
  }
}
