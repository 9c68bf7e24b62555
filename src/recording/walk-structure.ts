/** Visits each character outside strings, in text that may be cut off, with the number of containers then open. */
export function walkStructure(
  json: string,
  visit: (character: string, depth: number, index: number) => void,
): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json.charAt(index);
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString) {
      if (character === "{" || character === "[") depth++;
      else if (character === "}" || character === "]") depth--;
      visit(character, depth, index);
    }
  }
}
