import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";

// The key is not under `viewlab-tutorial/`, where it would clash with the key of the lesson named "theme".
const KEY = "viewlab-tutorial-theme";

export function loadTheme(): McpUiTheme | undefined {
  try {
    return (["light", "dark"] as const).find((theme) => theme === localStorage.getItem(KEY));
  } catch {
    return undefined;
  }
}

/** The system's own theme is not stored, so that the page goes on following the system. */
export function saveTheme(theme: McpUiTheme): void {
  try {
    if (matchMedia(`(prefers-color-scheme: ${theme})`).matches) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, theme);
  } catch {
    // Storage is unavailable, so the choice lasts only as long as the page.
  }
}
