import type { Plugin } from "vite";

const SERVER_SHIMS = /\/@modelcontextprotocol\/server\/dist\/shimsBrowser\.mjs$/;
const OWN_COPY = /^import \{ \w+ as (CfWorkerJsonSchemaValidator) \} from "\.\/cfWorkerProvider-.*";$/m;

/**
 * The SDK's client and server packages each bundle the same JSON Schema validator. The playground needs both
 * packages for its first frame, so the server is given the client's copy. If a new SDK is laid out differently,
 * both copies are loaded again, which costs 6 kB and breaks nothing.
 */
export function oneValidator(): Plugin {
  return {
    name: "viewlab-one-validator",
    transform: {
      filter: { id: SERVER_SHIMS },
      handler: (code) => ({
        code: code.replace(
          OWN_COPY,
          'import { $1 } from "@modelcontextprotocol/client/validators/cf-worker";',
        ),
        map: null,
      }),
    },
  };
}
