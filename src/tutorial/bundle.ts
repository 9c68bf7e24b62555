import type { Files } from "./lesson";

const SDK_IMPORT =
  /\bimport\s*(\{[^}]*\}|\*\s*as\s+[\w$]+)\s*from\s*(["'])@modelcontextprotocol\/ext-apps\2/g;
const STYLE_LINK = /<link\b[^>]*\bhref=["']?(?:\.\/)?([\w-]+\.css)[^>]*>/g;
const SVG_SOURCE = /\bsrc=(["'])(?:\.\/)?([\w-]+\.svg)\1/g;
const SDK_NOTICE = "@modelcontextprotocol/ext-apps and its dependencies, each under its own licence";

/**
 * Bundles a View with its style sheets, images and the SDK into one file, because the policy lets a View load
 * nothing. Line numbers are preserved, so that errors point at the right line in the editor.
 */
export function bundleView(files: Files, sdkScript: string): string {
  const inlined = files["view.html"]
    .replace(STYLE_LINK, (link, name: string) =>
      inPlaceOf(link, files[name] === undefined ? link : `<style>${files[name]}</style>`),
    )
    .replace(SVG_SOURCE, (source, _quote, name: string) =>
      files[name] === undefined ? source : `src="data:image/svg+xml,${encodeURIComponent(files[name])}"`,
    );
  // An import map would need a URL for the SDK, and the policy allows none.
  const linked = inlined.replace(SDK_IMPORT, (statement, clause: string) => {
    const pattern = clause.replace(/^\*\s*as\s+/, "").replace(/\s+as\s+/g, ": ");
    return inPlaceOf(statement, `const ${pattern.replace(/\/\/.*/g, "")} = McpApps`);
  });
  if (linked === inlined) return inlined;
  // Modules are deferred, so this script runs first. Its sourceURL keeps its lines from being mistaken for the View's.
  return `${linked}\n<script>/* ${SDK_NOTICE} */${sdkScript}\n//# sourceURL=ext-apps.js\n</script>\n`;
}

/** Returns the replacement, padded to as many lines as the original. */
function inPlaceOf(original: string, replacement: string): string {
  return replacement.replace(/\s*\n\s*/g, " ") + original.replace(/[^\n]/g, "");
}
