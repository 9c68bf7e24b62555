// What the server and the View agree on.

export const THEMES = ["default", "light", "dark", "forest", "neutral"] as const;
export type Theme = (typeof THEMES)[number];

/** Mermaid's own limit, in characters. */
export const MAX_SOURCE_LENGTH = 50_000;

export const SAVE_DRAFT = "save-mermaid-draft";
export const GET_DRAFT = "get-mermaid-draft";

export interface Draft {
  code: string;
  /** The time of the edit, in milliseconds. Saves may arrive out of order, and the latest edit must win. */
  editedAt: number;
}
