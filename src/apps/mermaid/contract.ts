// What the server and the View agree on.

export const THEMES = ["default", "light", "dark", "forest", "neutral"] as const;
export type Theme = (typeof THEMES)[number];

/** In characters. It is Mermaid's own limit. */
export const MAX_SOURCE_LENGTH = 50_000;

export const SAVE_DRAFT = "save-mermaid-draft";
export const GET_DRAFT = "get-mermaid-draft";

export interface Draft {
  code: string;
  /** In milliseconds. Saves may arrive out of order, and the latest edit must win. */
  editedAt: number;
}
