import type { Picture } from "../trace/picture";

const ALL_CHARACTERS = "U+0-10FFFF";

/** The View's own fonts, by how their loading went. `used` holds the computed `font-family` of each text. */
export function fontsOf(used: Set<string>): Pick<Picture, "fonts" | "failedFonts"> {
  const faces = [...document.fonts];
  const withStatus = (wanted: FontFaceLoadStatus): string[] =>
    faces.filter(({ status }) => status === wanted).map(({ family }) => family);
  // WebKit never tries to load a font that the policy blocks, and so does not mark it as failed.
  const firstChoices = [...used].map((list) => unquoted(list.split(",")[0] ?? ""));
  const neverTried = faces.filter(
    ({ family, unicodeRange }) =>
      unicodeRange === ALL_CHARACTERS &&
      firstChoices.includes(unquoted(family)) &&
      faces.every((other) => other.family !== family || other.status === "unloaded"),
  );
  return {
    fonts: withStatus("loaded"),
    failedFonts: [...withStatus("error"), ...neverTried.map(({ family }) => family)],
  };
}

function unquoted(family: string): string {
  return family.replace(/["']/g, "").toLowerCase();
}
