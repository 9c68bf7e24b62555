export const PANELS = ["Messages", "Stream", "Host", "Model", "Checks", "Edit", "Recordings"] as const;

export type Panel = (typeof PANELS)[number];

/** Whatever opens something also turns to the panel that shows it. */
export const inspector = $state<{ panel: Panel }>({ panel: "Messages" });
