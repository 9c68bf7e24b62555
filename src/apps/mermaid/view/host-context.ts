import {
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";

/** The system's colour scheme, which applies if the host gives no theme. */
export const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Pass the whole context as the SDK merges it. A change notification has only the fields that changed. */
export function applyHostContext(context: McpUiHostContext): void {
  const { theme, styles, displayMode = "inline", safeAreaInsets: insets } = context;
  const root = document.documentElement;
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
  root.dataset.displayMode = displayMode;

  const { height, maxHeight } = (context.containerDimensions ?? {}) as {
    height?: number;
    maxHeight?: number;
  };
  const inline = displayMode === "inline";
  root.style.setProperty("--height", inline ? pixels(height) : "100vh");
  root.style.setProperty("--max-height", inline ? pixels(maxHeight) : "");
  // Inline, the chat around the View keeps it clear of a phone's notch.
  const sides = insets && !inline ? [insets.top, insets.right, insets.bottom, insets.left] : [];
  root.style.setProperty("--safe-area", sides.map((side) => `${side}px`).join(" "));
}

export function isDark({ theme }: McpUiHostContext): boolean {
  return theme ? theme === "dark" : systemIsDark.matches;
}

/** An empty value removes the property. */
function pixels(length: number | undefined): string {
  return length ? `${length}px` : "";
}
