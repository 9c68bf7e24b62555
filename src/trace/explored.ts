// What exploring a View has found.
import type { Action } from "./action";

/** An action that the explorer has found to be possible. */
export interface Lead {
  action: Action;
  /** The key of the lead that made it appear. */
  parent?: string;
  /** The keys of the fields that belong to it, as a form's do to its button. */
  fields?: string[];
  /** It can be followed while the screen has this feature. Otherwise, while its own control is there. */
  feature?: string;
  /** `idle` changed nothing in the document. Absent while it has not been followed. */
  outcome?: "changed" | "idle";
  /** Why what lies behind it could not be explored. */
  deadEnd?: string;
}

/** How far the exploring has got. A later mount goes on from it. */
export interface Exploration {
  /** By key, in the order in which they were found. */
  leads: Record<string, Lead>;
  /** The parts of structure that have been seen. A screen is new if it has any other. */
  features: string[];
  screens: number;
  actions: number;
  /** Controls that were passed over, being like others: the most on any one screen. */
  alike: number;
  /** The key of a lead behind which there were controls that lie too deep. */
  deepest?: string;
}
