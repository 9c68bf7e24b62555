export const PANELS = ["Messages", "Stream", "Host", "Model", "Checks", "Edit", "Recordings"] as const;

export type Panel = (typeof PANELS)[number];

/** The selected panel. It is shared so that code which opens something can switch to the panel that shows it. */
export const inspector = $state<{ panel: Panel }>({ panel: "Messages" });
