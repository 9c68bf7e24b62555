// Validates values against the JSON Schemas of a server's tools.
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";
import { messageOf } from "../values/error-message";

const MAX_MISFITS = 3;
const FORBIDDEN = "False boolean schema";

export interface Misfit {
  /**
   * The place in the value that does not fit, as a JSON Pointer such as `/items/0`. Absent if the validator
   * threw.
   */
  pointer?: string;
  text: string;
}

export type Validate = (value: unknown) => Misfit[];

/** The validator that the SDK's client uses in a browser, or why the schema cannot be used. */
export function validatorOf(schema: object): Validate | string {
  try {
    // The validator modifies the schema that it is given, so it gets a copy.
    const validate = new CfWorkerJsonSchemaValidator().getValidator(structuredClone(schema));
    return (value) => {
      try {
        return innermost(validate(value).errorMessage);
      } catch (error) {
        return [{ text: messageOf(error) }];
      }
    };
  } catch (error) {
    return messageOf(error);
  }
}

/** Describes the first few misfits. `root` is the name to use for the whole value. */
export function describeMisfits(misfits: Misfit[], root: string): string {
  return misfits
    .slice(0, MAX_MISFITS)
    .map(({ pointer, text }) => (pointer === undefined ? text : `${root}${pointer}: ${text}`))
    .join("; ");
}

/** Keeps only the innermost errors. The validator also reports each enclosing object and list, which adds nothing. */
function innermost(errors: string | undefined): Misfit[] {
  const all = (errors?.split(/; (?=#)/) ?? []).map((error): Misfit => {
    const [, pointer, text = error] = /^#(\S*): (.*)$/s.exec(error) ?? [];
    return { pointer, text: text.replace(/\.$/, "") };
  });
  const exact = all.filter(
    (misfit) =>
      !/(does|did) not match schema$|subschema had errors$/.test(misfit.text) && !isDuplicate(misfit, all),
  );
  return exact.length > 0 ? exact : all;
}

/**
 * Whether a misfit only repeats another. If a schema forbids additional keys, the validator reports each such
 * key twice, and also reports a known field with a wrong value as an additional key.
 */
function isDuplicate({ pointer, text }: Misfit, all: Misfit[]): boolean {
  const keyOf = (each: string): string | undefined =>
    /^Property "(.*)" does not match additional properties schema$/.exec(each)?.[1];
  if (text === FORBIDDEN) return all.some((other) => `${other.pointer}/${keyOf(other.text)}` === pointer);
  const key = keyOf(text);
  return (
    key !== undefined &&
    all.some((other) => other.text !== FORBIDDEN && `${other.pointer}/`.startsWith(`${pointer}/${key}/`))
  );
}
