// Which variables, flags and headers are named as if their value were a secret.

/** Words that name a secret. The first group may also end a longer word, as in `PGPASSWORD` or `apikey`. */
const SECRET_WORD =
  /(token|secrets?|password|passwd|passphrase|credentials?|cookie|(api|access|secret|private|auth)keys?)$|^(keys?|pass|pwd|o?auth|authorization|bearer|signature|sig|jwt|pat|dsn)$/;
/** With one of these at its end, a name says where a secret is or how it is used, as `TOKEN_FILE` does. */
const DESCRIBING_WORD =
  /^(file|path|dir|folder|sock|url|uri|endpoint|host|port|domain|issuer|audience|scopes?|name|user|username|header|prefix|mode|type|method|provider|enabled|disabled|required|ttl|timeout|limit|length|size)$/;

/** Whether a name suggests a secret, in any style: `API_KEY`, `--api-key`, `apiKey` or `X-Api-Key`. */
export function isSecretName(name: string): boolean {
  // The shell's own variable for the current folder.
  if (name === "PWD") return false;
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]+/g);
  if (!words || words[0] === "no" || words.includes("public")) return false;
  return words.some((word) => SECRET_WORD.test(word)) && !DESCRIBING_WORD.test(words.at(-1) ?? "");
}
