// A browser reports that a script or style sheet did not load, but never why. To find the reason, Viewlab
// requests the file again.
import { isLoopback } from "../profiles/csp";
import { stringAt } from "../values/json";

const TIMEOUT_MS = 5000;
const SCRIPT_TYPE = /^(text|application)\/(x-)?(java|ecma|j)script/;
/** Content types other than JavaScript that a module may import. */
const OTHER_MODULE_TYPE = /json|^text\/css|wasm/;

/** The result of requesting an asset again. A page sees only what CORS allows, while Node sees everything. */
export type Inspection =
  | { reached: false; code?: string }
  | {
      reached: true;
      status?: number;
      type?: string;
      /**
       * Which origins CORS allows to read the asset. `any` includes the View's origin, and `some` does not.
       */
      sharedWith: "any" | "some" | "none";
    };

/** `origin` is the View's, if it has one. */
export type InspectAsset = (url: string, origin?: string) => Promise<Inspection>;

/** Runs in a page or in Node. Redirects are not followed, since they could lead to an undeclared origin. */
export const inspectAsset: InspectAsset = async (url, origin = "null") => {
  const init = { credentials: "omit", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
  try {
    const response = await fetch(url, { ...init, redirect: "manual", headers: { origin } });
    void response.body?.cancel();
    const type = response.headers.get("content-type")?.replace(/;.*/, "").trim().toLowerCase() ?? "";
    return { reached: true, status: response.status || 302, type, sharedWith: sharingOf(response, origin) };
  } catch (error) {
    return fetch(url, { ...init, mode: "no-cors" }).then(
      () => ({ reached: true, sharedWith: "none" }),
      () => ({ reached: false, code: stringAt(error, "cause", "code") }),
    );
  }
};

function sharingOf({ type, headers }: Response, origin: string): "any" | "some" | "none" {
  const allowed = headers.get("access-control-allow-origin");
  if (type === "cors" || allowed === "*" || allowed === origin) return "any";
  return allowed || /\borigin\b/i.test(headers.get("vary") ?? "") ? "some" : "none";
}

export interface AssetRequest {
  url: string;
  asset: "script" | "style";
  /** Whether the asset is loaded with CORS, as modules and elements with `crossorigin` are. */
  cors: boolean;
}

export interface Diagnosis {
  /** Completes "It did not load: ". */
  cause: string;
  /**
   * The failure may be due to Viewlab: a real host has another network and origin, where the asset may load.
   */
  mayBeOurs?: true;
}

/** Why the asset cannot load, if the inspection shows a reason. */
export function diagnose({ url, asset, cors }: AssetRequest, found: Inspection): Diagnosis | undefined {
  if (!found.reached) {
    const code = found.code ? ` (${found.code})` : "";
    return isLoopback(url) || found.code === "ECONNREFUSED"
      ? { cause: `the connection was refused${code}. Start the server that serves it, or inline it` }
      : {
          cause: `this machine cannot reach its host${code}. Check the address, and run Viewlab where it can be reached`,
          mayBeOurs: true,
        };
  }
  const { status = 200, type, sharedWith } = found;
  if (status >= 400)
    return {
      cause: `the server answers with HTTP ${status}. Check the address, and the base path of the build`,
    };
  if (status >= 300) return undefined;
  if (type !== undefined && !fitsType(type, asset, cors)) {
    const hint =
      type === "text/html" ? " A server that answers unknown paths with its index page does that." : "";
    const wanted = asset === "script" ? "text/javascript" : "text/css";
    return { cause: `it has the wrong MIME type, "${type}".${hint} Serve the file as ${wanted}` };
  }
  if (!cors || sharedWith === "any") return undefined;
  const fix = "Send the CORS header Access-Control-Allow-Origin: * with it";
  if (sharedWith === "some")
    return {
      cause: `its server gives it only to some origins, and Viewlab's is not one. ${fix}`,
      mayBeOurs: true,
    };
  const unseen = found.status === undefined ? ", or it is an error page" : "";
  return { cause: `it has no CORS header, which a module or a crossorigin element needs${unseen}. ${fix}` };
}

function fitsType(type: string, asset: AssetRequest["asset"], cors: boolean): boolean {
  if (asset === "style") return type === "text/css";
  return SCRIPT_TYPE.test(type) || (cors && OTHER_MODULE_TYPE.test(type));
}
