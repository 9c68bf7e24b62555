// Encodes a set-up for a URL's fragment, which no server sees, as JSON that is deflated and then base64url-encoded.
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import * as z from "zod";
import { EXAMPLE_NAMES } from "../../apps/examples";
import { traitsSchema } from "../../profiles/traits";
import { refuseDeepNesting } from "../../recording/limits";
import { PACES, type Pace } from "../../recording/pace";
import { numberAt } from "../../values/json";
import type { SharedSetup } from "../state/setup";
import { choicesSchema } from "./choices-schema";

/** Chromium takes addresses of up to 2 MB. */
const MAX_PACKED_LENGTH = 1_000_000;
const MAX_UNPACKED_BYTES = 16 * 1024 * 1024;
const WRAPPING_LEVELS = 6;
const TOO_LARGE =
  "This set-up is too large for a link, whose limit is 1 MB once compressed and 16 MB before. Export a Trace instead.";

const { platform, safeAreaInsets, container } = traitsSchema.shape;
const setupSchema = z.object({
  version: z.literal(1),
  source: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("example"), name: z.enum(EXAMPLE_NAMES), recording: z.string().optional() }),
    z.object({ kind: z.literal("html"), name: z.string(), html: z.string() }),
    z.object({
      kind: z.literal("url"),
      url: z.url({ protocol: /^https?$/ }),
      headerNames: z.array(z.string().regex(/^[\w-]+$/)).optional(),
    }),
  ]),
  choices: choicesSchema,
  host: z
    .object({
      profile: z.string(),
      theme: z.enum(["light", "dark"]),
      locale: z.string(),
      timeZone: z.string(),
      refuses: z.boolean(),
      platform,
      safeAreaInsets,
      width: container.shape.width,
      heights: container.omit({ width: true }),
    })
    .partial(),
  pace: z.enum(Object.keys(PACES) as Pace[]).optional(),
});

export async function pack(setup: SharedSetup): Promise<string> {
  const json = new Blob([JSON.stringify(setup)]);
  const deflated = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const packed = toBase64url(new Uint8Array(await deflated.arrayBuffer()));
  if (json.size > MAX_UNPACKED_BYTES || packed.length > MAX_PACKED_LENGTH) throw new Error(TOO_LARGE);
  return packed;
}

export async function unpack(packed: string): Promise<SharedSetup & Required<Pick<SharedSetup, "source">>> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, out) =>
      (size += chunk.length) > MAX_UNPACKED_BYTES ? out.error() : out.enqueue(chunk),
  });
  let value: unknown;
  try {
    const deflated = new Blob([fromBase64url(packed)]).stream();
    value = await new Response(
      deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json();
  } catch (error) {
    throw new Error(size > MAX_UNPACKED_BYTES ? TOO_LARGE : "This link is damaged. Was it cut short?", {
      cause: error,
    });
  }
  if ((numberAt(value, "version") ?? 1) > 1) throw new Error("This link was made by a newer Viewlab.");
  refuseDeepNesting(value, -WRAPPING_LEVELS);
  const { data, error } = setupSchema.safeParse(value);
  if (error) throw new Error(`This link does not hold a set-up:\n${z.prettifyError(error)}`);
  return data;
}
