// What exploring a View has found.
import type { Action } from "./action";

/** An action that the explorer has found to be possible. */
export interface Lead {
  action: Action;
  /** The key of the lead that made it appear. */
  parent?: string;
  /** For a button or a press of Enter, the keys of the fields that it submits. */
  fields?: string[];
  /**
   * If set, the lead can be followed on any screen with this feature. Otherwise its own control must be
   * there.
   */
  feature?: string;
  /** `idle` means that the document did not change. Absent until the lead has been followed. */
  outcome?: "changed" | "idle";
  /** Why what lies behind it could not be explored. */
  deadEnd?: string;
}

/** How far the exploring has got. A later mount goes on from it. */
export interface Exploration {
  /** By key, in the order in which they were found. */
  leads: Record<string, Lead>;
  /** The structural features seen so far. A screen is new if it has a feature that is not among them. */
  features: string[];
  screens: number;
  actions: number;
  /** The most controls that were skipped on any one screen because they resemble others. */
  alike: number;
  /** The key of a lead that revealed controls beyond the depth limit. */
  deepest?: string;
}
