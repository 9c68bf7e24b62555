import { Secrets } from "../../values/secrets";
import type { Connection } from "../state/connection";

/** Removes from a value the secrets known to the page, and those known to the command that serves the page. */
export async function shareable<Value>(value: Value, connection?: Connection): Promise<Value> {
  const hidden = (connection?.secrets ?? new Secrets()).hideIn(value);
  return ((await connection?.job.hideSecrets?.(hidden)) as Value | undefined) ?? hidden;
}
