import * as z from "zod";
import { EXAMPLE_NAMES } from "../apps/examples";
import { RULES } from "../rules/catalogue";
import { familyOf } from "../rules/rule";
import { dig, isObject } from "../values/json";
import type { Config } from "./config";

/** In seconds. The limit catches a value that was meant as milliseconds. */
export const MAX_CALL_TIMEOUT = 600;

const text = z.string().min(1, "It is empty");
const data = z.union([z.record(z.string(), z.unknown()), text], "Give an object, or the path of a JSON file");
const variable = z.string({
  error: ({ input }) =>
    input === undefined ? "It is undefined. Is an environment variable unset?" : undefined,
});

/** CI services give a secret that is not available as an empty variable. */
const filledVariable = variable.min(1, "It is empty. Is an environment variable unset?");

const NEEDS_VALUE = ["choose", "fill", "slide", "press", "drag"];
export const steps = z.array(
  only({
    do: z.enum(["click", "hover", ...NEEDS_VALUE]),
    on: text.optional(),
    nth: z.int().positive().optional(),
    value: z.string('Give a text, also for a number: "3"').optional(),
  })
    .refine((step) => step.on !== undefined || step.do === "press", 'Name the control with "on"')
    .refine((step) => step.value !== undefined || !NEEDS_VALUE.includes(step.do), 'Give it a "value"'),
  'Give a list, such as [{ do: "click", on: "Orders" }]',
);

const answers = z.record(
  text,
  either(z.array(only({ args: z.looseObject({}).optional(), result: data })), data),
);
const ownCase = only({
  tool: text,
  name: text,
  args: data,
  recording: text,
  result: data,
  steps,
  answers,
}).partial();
export const caseFile = ownCase.extend({
  version: z.literal(1, "This Viewlab reads only version 1").optional(),
});

/**
 * Validates with `textOrList` if the value is of that type, and otherwise with `other`. Unlike a union, it
 * reports only the errors of the kind that the user meant.
 */
function either(textOrList: z.ZodString | z.ZodArray, other: z.ZodType): z.ZodType {
  return z.unknown().check(({ value, issues }) => {
    const isFirst = textOrList instanceof z.ZodArray ? Array.isArray(value) : typeof value === "string";
    const found = (isFirst ? textOrList : other).safeParse(value).error?.issues ?? [];
    issues.push(
      ...found.map(({ message, path }) => ({ code: "custom" as const, input: value, message, path })),
    );
  });
}

const env = z.record(z.string(), z.string().optional()).optional();
const webServer = only({
  command: z.string('Give a text for a shell, such as "npm run dev"').min(1, "It is empty"),
  url: z
    .url({ protocol: /^https?$/, error: "Give a whole address, such as http://localhost:3000" })
    .optional(),
  port: z.int().min(1).max(65535).optional(),
  cwd: text.optional(),
  env,
  timeout: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
  reuseExistingServer: z.boolean().optional(),
  restart: z.boolean().optional(),
}).refine(({ url, port }) => url === undefined || port === undefined, "Give a url or a port, not both");

const TARGET_KEYS = {
  webServer: either(z.array(webServer), webServer).optional(),
  tools: z.array(text).min(1, "Name at least one tool").optional(),
  cases: z.array(either(text, ownCase)).optional(),
  answers: answers.optional(),
  allowCalls: z.union([z.boolean(), z.array(text)], "Give true, or a list of names").optional(),
};

const auth = only({
  clientId: filledVariable,
  clientSecret: filledVariable,
  scope: text.optional(),
  issuer: z.url("Give the authorization server's whole address").optional(),
}).optional();

/** The fields of each kind of target, by the key that identifies the kind. */
const SOURCES = {
  command: {
    command: z.array(z.string(), 'Give a list, such as ["node", "server.js"]').min(1, "Name a program"),
    env,
    cwd: text.optional(),
  },
  url: { url: variable, headers: z.record(z.string(), variable).optional(), auth },
  server: { server: text, mcpConfig: text.optional(), auth },
  html: { html: text },
  example: { example: z.enum(EXAMPLE_NAMES) },
};

/** This is not a union, whose error would list how the value fails to be each kind of target. */
export const target = z.unknown().check(({ value, issues }) => {
  const kinds = Object.entries(SOURCES).filter(([key]) => isObject(value) && key in value);
  const [kind] = kinds;
  const found =
    kind && kinds.length === 1
      ? (only({ ...kind[1], ...TARGET_KEYS }).safeParse(value).error?.issues ?? [])
      : [{ message: `Give exactly one of: ${Object.keys(SOURCES).join(", ")}`, path: [] }];
  issues.push(
    ...found.map(({ message, path }) => ({ code: "custom" as const, input: value, message, path })),
  );
});

const SELECTORS = RULES.flatMap(({ id }) => [id, familyOf(id)]);

const schema = only({
  version: z.literal(1, "This Viewlab reads only version 1"),
  targets: z.record(
    text,
    target,
    'Give each target a name, as in { app: { command: ["node", "server.js"] } }',
  ),
  hosts: z.array(text).min(1, "Name at least one host"),
  rules: z.record(
    z.string().refine((selector) => SELECTORS.includes(selector)),
    z.enum(["error", "warning", "note", "off"]),
    {
      error: ({ code }) =>
        code === "invalid_key" ? 'There is no such rule or family; see "viewlab rules"' : undefined,
    },
  ),
  ignore: z.array(text),
  handlers: z.array(
    z.custom(
      (handler) => typeof dig(handler, "run") === "function" && dig(handler, "info"),
      "This is not an msw request handler",
    ),
  ),
  offline: z.boolean(),
  callTimeout: z.number().positive().max(MAX_CALL_TIMEOUT),
  strict: z.boolean(),
  baseline: text,
  reporters: z.array(text).min(1, "Name at least one reporter"),
  outputDir: text,
} satisfies Record<keyof Config, z.ZodType>).partial();

export function only<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== "unrecognized_keys") return undefined;
      const misplaced = issue.keys.filter((key) => Object.hasOwn(TARGET_KEYS, key));
      const advice =
        misplaced.length > 0
          ? `Put ${misplaced.join(", ")} in a target`
          : `The keys here are: ${Object.keys(shape).join(", ")}`;
      return `There is no key ${issue.keys.map((key) => `"${key}"`).join(", ")}. ${advice}`;
    },
  });
}

/** Throws an error that lists each problem and its path. It quotes no values, since one may be a secret. */
export function validated<Value>(by: z.ZodType<Value>, value: unknown): Value {
  const { data: parsed, error } = by.safeParse(value);
  if (!error) return parsed;
  const faults = error.issues.map(({ path, message }) =>
    [z.core.toDotPath(path), message.replace(/(?<![.?])$/, ".")].filter(Boolean).join(": "),
  );
  throw new Error(
    faults.length > 1 ? [`There are ${faults.length} faults.`, ...faults].join("\n  ") : faults[0],
  );
}

export function parseConfig(value: unknown): Config {
  if (!isObject(value))
    throw new Error("A config is an object: export default defineConfig({ … }), or { … } in JSON.");
  return validated(schema, value) as Config;
}
