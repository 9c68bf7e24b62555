import {
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import type { Theme } from "../description/colors";

export function themeOf({ theme }: McpUiHostContext): Theme {
  return theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
}

/** Pass the whole merged context, since a change notification has only the fields that changed. */
export function applyHostContext(context: McpUiHostContext): void {
  const { styles, displayMode = "inline", containerDimensions = {}, safeAreaInsets: insets } = context;
  applyDocumentTheme(themeOf(context));
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);

  const fixed = displayMode !== "inline" || "height" in containerDimensions;
  const cap = "maxHeight" in containerDimensions ? containerDimensions.maxHeight : undefined;
  const { style } = document.body;
  document.body.classList.toggle("fixed", fixed);
  style.maxHeight = cap && !fixed ? `${cap}px` : "";
  style.padding = insets ? `${insets.top}px ${insets.right}px ${insets.bottom}px ${insets.left}px` : "";
}
