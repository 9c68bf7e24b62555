export function delay(ms = 0): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** The work's value, or `undefined` if it takes longer. */
export function atMost<Value>(ms: number, work: Promise<Value> | undefined): Promise<Value | undefined> {
  return Promise.race([work, delay(ms)]);
}
