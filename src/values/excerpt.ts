/** A value short enough for a message. Long ones lose their middle, since a partial's news is at its end. */
export function excerpt(value: unknown, maxLength = 120): string {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "nothing");
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength / 2)}…${text.slice(-maxLength / 2)}`;
}
