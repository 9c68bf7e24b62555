export function delay(ms = 0): Promise<undefined> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Resolves with the value of `work`, or with `undefined` if that takes longer than `ms`. */
export function atMost<Value>(ms: number, work: Promise<Value> | undefined): Promise<Value | undefined> {
  return Promise.race([work, delay(ms)]);
}
