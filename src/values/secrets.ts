// The only place where secrets are redacted. Everything that Viewlab writes or shares passes through it.
import { isObject, type JsonObject } from "./json";
import { FormIndex, formsOf, looksRandom, MASK, type Match } from "./secret-forms";
import { isSecretName } from "./secret-names";

/** A shorter value, such as 1 or "true", is a switch or a stand-in, and hiding it would garble everything else. */
const SHORTEST_SECRET = 6;
/**
 * The shortest plain word to hide when its name does not suggest a secret. One such as "analytics" is a
 * setting.
 */
const SHORTEST_UNNAMED_WORD = 12;
const COMMON_VALUE =
  /^(secret|password|changeme|example|default|enabled|disabled|required|optional|undefined|localhost|production|development|bearer)$/i;
const STANDARD_HEADER = /^(accept(-\w+)?|content-type|user-agent|origin|host|mcp-protocol-version)$/i;
/** API keys that can be recognised by their format, even if a provider has starred out the middle. */
const KEY_LIKE = /(?<![\w-])(?:sk-|gsk_|xai-|AIza)[\w*-]{12,}|(?<=\bBearer )[\w.~*+/=-]{15,}[\w*=]/g;
/**
 * Fields that hold Viewlab's or the protocol's own words, or names that link one part of a file to another.
 */
const STRUCTURAL_FIELD =
  /^(kind|type|mimeType|method|name|uri|resourceUri|from|to|id|do|role|rules?|causedBy|tool|shownBy|host|hosts|level|outcome|scenario|label|source|origin|timing|cause|affects|activity|ink|visibility|protocolVersion|theme|displayMode)$/;

type Named = Iterable<[name: string, value: unknown]>;

/** The secrets that a run knows of. */
export class Secrets {
  readonly #index = new FormIndex();
  readonly #added = new Set<string>();

  /** Adds values that are known to be secret, such as tokens. */
  add(...values: (string | undefined)[]): this {
    for (const value of values.map((each = "") => each.trim())) {
      if (value.length < SHORTEST_SECRET || COMMON_VALUE.test(value) || this.#added.has(value)) continue;
      this.#added.add(value);
      for (const form of formsOf(value)) this.#index.add(form);
    }
    return this;
  }

  /**
   * Adds the variables that are named like secrets, and the password and keys in any variable that is a URL.
   */
  addVariables(variables: Record<string, unknown>): this {
    return this.#addNamed(Object.entries(variables));
  }

  /**
   * Adds the secrets in `--api-key VALUE`, `--api-key=VALUE`, `API_KEY=VALUE` and `--header "X-Key: VALUE"`.
   */
  addCommand(command: string[]): this {
    // A shell gets its whole line as one argument.
    const parts = command.flatMap((word) => word.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
    for (const words of [command, parts.map((part) => part.replace(/["']/g, ""))]) {
      for (const [index, word] of words.entries()) {
        const flag = words[index - 1] ?? "";
        this.#addNamed([[/^-[\w-]+$/.test(flag) && !word.startsWith("--") ? flag : "", word]]);
        const [, name, value] = /^([\w.-]+)(?:=|: ?)(.+)$/s.exec(word) ?? [];
        if (name) this.#addNamed([[name, value]]);
      }
    }
    return this;
  }

  addHeaders(headers: Named): this {
    return this.#addAll([...headers].filter(([name]) => !STANDARD_HEADER.test(name)));
  }

  /** Adds the values in the query of a server's URL, and any part of its path that looks like a key. */
  addAddress({ searchParams, search, pathname }: URL): this {
    // A server may quote the query as it was sent, in which a plus has not yet become a space.
    const asSent = [...new URLSearchParams(search.replaceAll("+", "%2B"))];
    this.#addAll([...searchParams, ...asSent].map(([name, value]) => (value ? [name, value] : ["", name])));
    return this.add(
      ...pathname.split("/").filter((part) => /^[\w=%]{20,}$|^[\da-f-]{36}$/.test(part) && looksRandom(part)),
    );
  }

  /** Finds the secrets in a text, in order. Matches may overlap. */
  findIn(text: string): Pick<Match, "start" | "end">[] {
    return this.#matchesIn(text, true);
  }

  hide(text: string): string {
    return this.#hide(text, true);
  }

  /**
   * Hides secrets in the strings of a JSON value, which keeps its shape. A secret that could be an ordinary
   * word stays in keys and in structural fields. If there is nothing to hide, the very same value is
   * returned.
   */
  hideIn<Value>(value: Value, field = ""): Value {
    if (typeof value === "string") return this.#hide(value, !STRUCTURAL_FIELD.test(field)) as Value;
    if (Array.isArray(value)) {
      const items = this.#hideInDeltas(value).map((item) => this.hideIn(item, field));
      return items.every((item, index) => Object.is(item, value[index])) ? value : (items as Value);
    }
    if (!isObject(value)) return value;
    let changed = false;
    const entries = Object.entries(value).map(([key, child]) => {
      const hidden = [this.#hide(key, false), this.hideIn(child, key)] as const;
      changed ||= hidden[0] !== key || !Object.is(hidden[1], child);
      return hidden;
    });
    return changed ? (Object.fromEntries(entries) as Value) : value;
  }

  #addNamed(named: Named): this {
    for (const [name, value] of named) {
      if (typeof value !== "string") continue;
      if (isSecretName(name)) this.#addWithParts(value);
      if (!value.includes("://") || !URL.canParse(value)) continue;
      const { password, searchParams } = new URL(value);
      this.add(password, new URLSearchParams(`=${password.replaceAll("+", "%2B")}`).get("") ?? "");
      for (const [key, part] of searchParams) if (isSecretName(key)) this.add(part);
    }
    return this;
  }

  #addAll(named: Named): this {
    for (const [name, given] of named) {
      const value = String(given);
      if (isSecretName(name)) this.#addWithParts(value);
      else if (value.length >= (looksRandom(value) ? 8 : SHORTEST_UNNAMED_WORD)) this.add(value);
    }
    return this;
  }

  /** A server may quote a token without its scheme, a password that it has decoded, or one cookie of several. */
  #addWithParts(value: string): void {
    const [, scheme, token = value] = /^\s*(bearer|basic|token|api-?key) +(.+)/is.exec(value) ?? [];
    this.add(token);
    if (scheme?.toLowerCase() === "basic" && /^([a-z\d+/]{4})*([a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i.test(token))
      this.add(
        ...atob(token)
          .split(/:(.*)/s)
          .filter((part, index) => index > 0 || looksRandom(part)),
      );
    this.#addAll([...token.matchAll(/(?:^|; *)[\w.-]+=([^;=][^;]*)/g)].map(([, part]) => ["", part]));
  }

  #matchesIn(text: string, withOrdinary: boolean): Match[] {
    const matches = [...this.#index.find(text, withOrdinary)];
    for (const { 0: key, index } of text.matchAll(KEY_LIKE))
      if (/\d.*\d.*\d|\*/.test(key) && looksRandom(key))
        matches.push({ start: index, end: index + key.length, mask: MASK });
    return matches.sort((one, other) => one.start - other.start || other.end - one.end);
  }

  #hide(text: string, withOrdinary: boolean): string {
    if (text.length < SHORTEST_SECRET) return text;
    return masked(text, this.#matchesIn(text, withOrdinary));
  }

  /** A stream cuts a secret into pieces too short to be known, so its deltas are searched as one text. */
  #hideInDeltas(items: unknown[]): unknown[] {
    const deltas = items.filter(isDelta);
    if (deltas.length < 2) return items;
    const matches = this.#matchesIn(deltas.map(({ text }) => text).join(""), true);
    let offset = 0;
    return items.map((item) => {
      if (!isDelta(item)) return item;
      const text = masked(item.text, matches, offset);
      offset += item.text.length;
      return text === item.text ? item : { ...item, text };
    });
  }
}

/** Whether an item is a delta, either in a Recording or among the events of a Trace. */
function isDelta(item: unknown): item is JsonObject & { text: string } {
  return (
    isObject(item) && typeof item.text === "string" && "atMs" in item && (item.kind ?? "delta") === "delta"
  );
}

/**
 * Masks `text`, which begins at `offset` in the longer text that `matches` refer to. A match that spans
 * several parts leaves its mask in the part where it starts.
 */
function masked(text: string, matches: Match[], offset = 0): string {
  let [result, done] = ["", 0];
  for (const match of matches) {
    const [start, end] = [match.start - offset, match.end - offset];
    if (start >= text.length) break;
    if (end <= done) continue;
    if (start >= done) result += text.slice(done, start) + match.mask;
    done = end;
  }
  return result + text.slice(done);
}
