const MB = 1024 * 1024;

const BYTE_LIMITS = {
  "a stream file": 256 * MB,
  "a call's arguments": 10 * MB,
  "a View's HTML": 32 * MB,
};
const MAX_NESTING = 256;

export type Limited = keyof typeof BYTE_LIMITS;

export function refuseOversized(what: Limited, bytes: number): void {
  if (bytes <= BYTE_LIMITS[what]) return;
  throw new Error(
    `The limit for ${what} is ${BYTE_LIMITS[what] / MB} MB; got ${(bytes / MB).toFixed(1)} MB.`,
  );
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Works on text, so that it also guards arguments that were cut off and never parse. */
export function refuseOversizedArguments(json: string): void {
  refuseOversized("a call's arguments", byteLength(json));
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > MAX_NESTING) {
      throw new Error(`The limit for a call's arguments is ${MAX_NESTING} levels of nesting.`);
    }
  }
}
