/** How a healer reads cut-off JSON: `kept + added` is the value that it gives, and `withheld` waits for more. */
interface HealingMarks {
  kept: string;
  withheld: string;
  added: string;
}

const WHOLE_LITERAL = /^(true|false|null)$/;

export function healingMarks(text: string): HealingMarks {
  const closers: string[] = [];
  let keptLength = 0;
  let string: "key" | "value" | undefined;
  let keyIsNext = false;
  let scalar = "";

  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (string) {
      if (character === "\\") index += text[index + 1] === "u" ? 5 : 1;
      if (string === "value" && index < text.length) keptLength = index + 1;
      if (character === '"') string = undefined;
    } else if (/[\w.+-]/.test(character)) {
      scalar += character;
      if (WHOLE_LITERAL.test(scalar)) keptLength = index + 1;
    } else {
      // Only what follows a number shows that it has ended.
      if (scalar) keptLength = index;
      scalar = "";
      if (character === '"') string = keyIsNext ? "key" : "value";
      if (character === "{" || character === "[") closers.push(character === "{" ? "}" : "]");
      if (character === "}" || character === "]") closers.pop();
      if ("{}[]".includes(character) || string === "value") keptLength = index + 1;
      if ("{[,:".includes(character)) keyIsNext = character !== ":" && closers.at(-1) === "}";
    }
  }
  return {
    kept: text.slice(0, keptLength),
    withheld: text.slice(keptLength),
    added: (string === "value" ? '"' : "") + closers.reverse().join(""),
  };
}
