/** A quick fingerprint, with no claim to resist attack. */
export function hash(data: string | Uint32Array): number {
  let sum = 0;
  for (let index = 0; index < data.length; index++) {
    const next = typeof data === "string" ? data.charCodeAt(index) : (data[index] ?? 0);
    sum = (Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d) + next) >>> 0;
  }
  return sum;
}
