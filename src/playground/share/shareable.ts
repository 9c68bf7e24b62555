import { Secrets } from "../../values/secrets";
import type { Connection } from "../state/connection";

/** A value without the secrets that the page knows of, or that the command which serves it does. */
export async function shareable<Value>(value: Value, connection?: Connection): Promise<Value> {
  const hidden = (connection?.secrets ?? new Secrets()).hideIn(value);
  return ((await connection?.job.hideSecrets?.(hidden)) as Value | undefined) ?? hidden;
}
