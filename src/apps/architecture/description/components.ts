import type { Component, Group, Sketch } from "./schema";

interface Located {
  path: (string | number)[];
  component: Component;
}

/** Every component of a description, with the path to it. */
export function componentsOf({ inbound, ingress, core, egress, external }: Sketch): Located[] {
  const at = (components: Component[] = [], ...path: Located["path"]): Located[] =>
    components.map((component, index) => ({ path: [...path, index], component }));
  const inGroups = (groups: Group[] = [], ...path: Located["path"]): Located[] =>
    groups.flatMap((group, index) => at(group.components, ...path, index, "components"));
  return [
    ...at(inbound?.actors, "inbound", "actors"),
    ...at(ingress?.components, "ingress", "components"),
    ...inGroups(core?.subLayers, "core", "subLayers"),
    ...at(core?.systemsOfRecord?.components, "core", "systemsOfRecord", "components"),
    ...at(egress?.components, "egress", "components"),
    ...inGroups(external?.clusters, "external", "clusters"),
  ];
}
