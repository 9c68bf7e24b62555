/** Not `randomUUID`, which a page served over plain HTTP lacks. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
