import * as z from "zod";
import { COLOR_NAMES, FAMILY_NAMES } from "./colors";
import { ICON_NAMES } from "./icons";
import { LIMITS } from "./limits";
import { SUB_LAYER_TYPES } from "./sub-layers";

const label = z.string().max(LIMITS.label).regex(/\S/, "Must not be blank").meta({ id: "label" });
const prose = z.string().max(LIMITS.prose);
const color = z.enum(COLOR_NAMES).meta({ id: "color", description: 'From the "colors" registry' });
const heading = label.optional().describe("Replaces the default heading");
const protocol = label.optional().describe('Labels the arrow that leads here, such as "gRPC"');

function listOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).min(1).max(LIMITS.list);
}

const componentFields = {
  name: label,
  description: prose.optional().describe("What it does, in a few words"),
  tech: label.optional().describe('What it is built on, such as "PostgreSQL 17"'),
  icon: z.enum(ICON_NAMES).meta({ id: "icon", description: 'From the "icons" registry' }).optional(),
  color: color.optional().describe("Makes it stand out; say why in the legend"),
  planned: z.boolean().optional().describe("It does not exist yet, and is drawn dashed"),
  note: z.int().min(1).max(LIMITS.list).optional().describe("The number of a note about it, counting from 1"),
};
const component = z.strictObject(componentFields).meta({ id: "component" });
const actor = z.strictObject({
  ...componentFields,
  protocol: label.optional().describe('Labels the arrow that leaves it, such as "HTTPS"'),
});

const groupFields = { label: heading, protocol, color: color.optional(), components: listOf(component) };
const group = z.strictObject(groupFields).meta({ id: "group" });
const subLayer = z.strictObject({
  type: z.enum(SUB_LAYER_TYPES).describe('From the "sub-layers" registry'),
  ...groupFields,
});

const core = z.strictObject({
  label: heading,
  deployedOn: label.optional().describe('Where it runs, such as "Kubernetes, two regions"'),
  subLayers: listOf(subLayer).describe("From top to bottom. Cross-cutting types are drawn last."),
  systemsOfRecord: group.optional().describe("The stores that own the data"),
});

const legendEntry = z.strictObject({
  label,
  color: color.optional(),
  planned: z.boolean().optional().describe("Explains the dashed outline"),
});

export const descriptionSchema = z
  .strictObject({
    title: label,
    subtitle: prose.optional(),
    direction: z
      .enum(["down", "right"])
      .optional()
      .describe('"down" (default) suits chats and documents, "right" slides'),
    colorFamily: z.enum(FAMILY_NAMES).optional().describe('From the "colors" registry'),
    inbound: z
      .strictObject({ label: heading, actors: listOf(actor) })
      .optional()
      .describe("Who calls the system"),
    ingress: group.optional().describe("What calls pass on their way in"),
    core: core.describe("The system itself"),
    egress: group.optional().describe("What calls pass on their way out"),
    external: z
      .strictObject({ label: heading, clusters: listOf(z.strictObject({ ...groupFields, label })) })
      .optional()
      .describe("What the system calls, in named clusters"),
    legend: z.array(legendEntry).max(LIMITS.list).optional(),
    notes: z.array(prose).max(LIMITS.list).optional().describe("Numbered from 1, below the diagram"),
  })
  .meta({ title: "Architecture description", description: "A layered system, without coordinates" });

export type Description = z.infer<typeof descriptionSchema>;
export type Component = z.infer<typeof actor>;
export type Group = z.infer<typeof group>;
export type SubLayer = z.infer<typeof subLayer>;
export type Core = z.infer<typeof core>;
export type LegendEntry = z.infer<typeof legendEntry>;

/** What can be drawn: a description, or as much of one as has been written. */
export type Sketch = Partial<Description>;

export function jsonSchema(): object {
  return z.toJSONSchema(descriptionSchema);
}
