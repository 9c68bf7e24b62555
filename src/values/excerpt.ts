/**
 * Shortens a value for a message. A long one loses its middle, since what is new in a partial is at its end.
 */
export function excerpt(value: unknown, maxLength = 120): string {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "nothing");
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength / 2)}…${text.slice(-maxLength / 2)}`;
}
