import * as z from "zod";
import { SPEC_TRAITS, traitsSchema, type Traits } from "./traits";

export interface Fact<Value = unknown> {
  value: Value;
  /** The kind of evidence for the value. */
  basis?: "source code" | "documentation" | "report" | "assumption";
  source?: string;
  /** When it was observed or, for an undated source, read. */
  date?: string;
  /**
   * Another value that the host may have, and its source. A failure that this value would prevent is not an
   * error.
   */
  disputed?: { value: Value; source: string };
}

/** A model of a host. It holds only what somebody has established; the rest falls back to the spec. */
export interface Profile {
  version: 1;
  id: string;
  name?: string;
  /** If true, facts that the profile omits are unknown. Otherwise they are known to match the spec. */
  incomplete?: boolean;
  facts: { [Name in keyof Traits]?: Fact<Traits[Name]> };
}

export const SPEC_PROFILE: Profile = {
  version: 1,
  id: "spec",
  name: "The specification, read strictly",
  facts: {},
};

const factSchemas = Object.entries(traitsSchema.shape).map(([name, value]) => {
  const basis = z.enum(["source code", "documentation", "report", "assumption"]);
  const provenance = z.object({ basis, source: z.string(), date: z.string() }).partial().shape;
  const disputed = z.strictObject({ value, source: z.string() }).optional();
  return [name, z.strictObject({ value, ...provenance, disputed }).optional()];
});

const profileSchema = z.strictObject({
  version: z.literal(1),
  id: z.string().regex(/^[\w-]+$/),
  name: z.string().optional(),
  incomplete: z.boolean().optional(),
  facts: z.strictObject(Object.fromEntries(factSchemas)),
});

export function parseProfile(value: unknown): Profile {
  const parsed = profileSchema.safeParse(value);
  if (!parsed.success) throw new Error(`This is not a host profile:\n${z.prettifyError(parsed.error)}`);
  return parsed.data as Profile;
}

export function traitsOf({ facts }: Profile): Traits {
  return {
    ...SPEC_TRAITS,
    ...Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, fact.value])),
  };
}
