// Gemini streams edits to an object. Hosts heal text, so the edits are written out as the text of that object.
import { excerpt } from "../values/excerpt";
import { tryParse } from "../values/json";
import type { Fragment } from "./fragment";
import { refuseDepth } from "./limits";

type Key = string | number;

/**
 * One edit to the arguments. A string is appended to the string at its path; any other value replaces what is
 * there.
 */
export interface PathEdit {
  path: Key[];
  value: string | number | boolean | null;
  atMs?: number;
}

type Branch = Map<Key, Branch | PathEdit[]>;

const SEGMENT = /\.([^.[]+)|\[(\d+)\]|\['((?:[^'\\]|\\.)*)'\]|\["((?:[^"\\]|\\.)*)"\]/gy;
/**
 * An empty item gets no edit, so an index may be skipped. The limit keeps a few bytes from making a huge
 * array.
 */
const MAX_SKIPPED_ITEMS = 16;

/** The keys in an RFC 9535 path to one value, such as `$.rows[0]['unit price']`. */
export function parsePath(jsonPath: string): Key[] {
  const segments = jsonPath.replace(/^\$|^(?=\w)/, (root) => (root ? "" : "."));
  const matches = [...segments.matchAll(SEGMENT)];
  refuseDepth(matches.length);
  const path = matches.map(([, name, index, single, double]) =>
    index ? Number(index) : (name ?? unquote(single ?? double ?? "")),
  );
  if (typeof path[0] !== "string" || matches.map(([match]) => match).join("") !== segments)
    throw new Error(`"${excerpt(jsonPath)}" is not a path to an argument.`);
  return path;
}

function unquote(quoted: string): string {
  const json = quoted.replace(/\\.|"/g, (found) => ({ "\\'": "'", '"': '\\"' })[found] ?? found);
  return String(tryParse(`"${json}"`) ?? quoted);
}

/**
 * Returns one fragment for each edit, except for edits that add an empty string. Text can grow only at its
 * end, so an edit to an earlier value is moved next to that value. The times keep their original order.
 */
export function fragmentsOf(edits: PathEdit[], ended: boolean): Fragment[] {
  const times = edits.filter(({ value }) => value !== "").map(({ atMs }) => atMs);
  const texts: string[] = [];
  let text = "";
  let endOfValue = 0;
  let holdsEdit = false;

  function flush(): void {
    if (!holdsEdit) return;
    texts.push(text);
    [text, endOfValue, holdsEdit] = ["", 0, false];
  }

  function writeLeaf(pieces: PathEdit[]): void {
    const quote = typeof pieces[0]?.value === "string" ? '"' : "";
    text += quote;
    for (const { value } of pieces) {
      if (value !== "") flush();
      text += quote ? JSON.stringify(value).slice(1, -1) : JSON.stringify(value);
      holdsEdit ||= value !== "";
      endOfValue = text.length;
    }
    text += quote;
  }

  function writeBranch(branch: Branch): void {
    const isArray = [...branch.keys()].every((key) => typeof key === "number");
    const members = isArray ? items(branch) : [...branch];
    text += isArray ? "[" : "{";
    for (const [position, [key, child]] of members.entries()) {
      // The comma goes with the value before it, since a number is healed only once it has ended.
      if (position > 0) text += ",";
      flush();
      if (!isArray) text += `${JSON.stringify(String(key))}:`;
      if (child instanceof Map) writeBranch(child);
      else if (child) writeLeaf(child);
      else text += "null";
    }
    text += isArray ? "]" : "}";
  }

  writeBranch(treeOf(edits));
  if (!ended) text = text.slice(0, endOfValue);
  texts.push(holdsEdit ? text : (texts.pop() ?? "") + text);
  return texts.map((piece, index) => ({ text: piece, atMs: times[index] ?? edits.at(-1)?.atMs }));
}

function treeOf(edits: PathEdit[]): Branch {
  const root: Branch = new Map();
  for (const edit of edits) {
    let branch = root;
    for (const key of edit.path.slice(0, -1)) {
      const child = branch.get(key);
      const next: Branch = child instanceof Map ? child : new Map();
      branch.set(key, next);
      branch = next;
    }
    const key = edit.path.at(-1) as Key;
    const pieces = branch.get(key);
    const continues =
      Array.isArray(pieces) && [pieces[0], edit].every((one) => typeof one?.value === "string");
    if (continues) pieces.push(edit);
    else branch.set(key, [edit]);
  }
  return root;
}

function items(branch: Branch): [Key, Branch | PathEdit[] | undefined][] {
  const length = [...branch.keys()].reduce<number>((most, index) => Math.max(most, Number(index) + 1), 0);
  if (length - branch.size > MAX_SKIPPED_ITEMS)
    throw new Error(`The stream sets item ${length - 1} of an array that has only ${branch.size}.`);
  return Array.from({ length }, (_, index) => [index, branch.get(index)]);
}
