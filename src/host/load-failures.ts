import type { FailedLoad } from "../probe/link";
import { baseDirective, isDeclared, isLoopback, servesFonts, type Domains } from "../profiles/csp";
import { missing, standIn, type Departure } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import { excerpt } from "../values/excerpt";
import { diagnose, type AssetRequest, type Diagnosis } from "./assets";
import type { Gate } from "./gate";

const DIRECTIVES = { script: "script-src", style: "style-src", image: "img-src", data: "connect-src" };
/** Of the modules that a failed script may have imported. */
const MAX_INSPECTED = 40;
const UNEXPLAINED: Diagnosis = {
  cause: "the browser refused it. Check its integrity attribute, where it redirects to, and what it imports",
};

interface Options {
  domains: Domains;
  offline: boolean;
  gate: Gate;
  recorder: Recorder;
}

/** Records what a View could not load: as the app's own failure, or as a departure if Viewlab may be the cause. */
export class LoadFailures {
  readonly #options: Options;
  readonly #recorded = new Set<string>();
  #policyBlockedScript = false;

  constructor(options: Options) {
    this.#options = options;
  }

  /** Whether `--offline` keeps the View from something that its metadata declares. */
  isOffline(directive: string, url: string): boolean {
    const { offline, domains } = this.#options;
    return offline && isDeclared(domains, directive, url) && !isLoopback(url);
  }

  blockedByPolicy(directive: string, url: string): void {
    const { recorder } = this.#options;
    this.#policyBlockedScript ||= baseDirective(directive) === "script-src" && URL.canParse(url);
    if (!this.isOffline(directive, url))
      return recorder.record({ kind: "violation", directive, blocked: shown(url) });
    const advice =
      directive === "connect-src"
        ? "Run without --offline, or answer it with the config's handlers."
        : "Run without --offline.";
    this.#depart(directive, url, `The View needs ${excerpt(shown(url))}, which --offline blocks. ${advice}`);
  }

  failed(load: FailedLoad): void {
    const { domains, gate, recorder } = this.#options;
    const { asset, url, unused } = load;
    const directive = DIRECTIVES[asset];
    const declared = isDeclared(domains, directive, url);
    if (this.isOffline(directive, url)) return this.blockedByPolicy(directive, url);
    if (asset === "script" || asset === "style") {
      // The policy reports an address that is not declared. A module in the page itself has none.
      if (declared || !url)
        gate.keepClockFor(this.#explain({ ...load, asset }, recorder.trace.events.length));
    } else if (declared) {
      const advice = "See that its server is up, can be reached from here, and allows any origin.";
      this.#depart(directive, url, `The View could not load ${excerpt(shown(url))}. ${advice}`);
    } else if (asset === "image") {
      recorder.record({ kind: "load-failure", asset, url: excerpt(shown(url), 500), unused });
    }
  }

  async #explain(load: FailedLoad & Pick<AssetRequest, "asset">, since: number): Promise<void> {
    const { domains, gate, recorder } = this.#options;
    const { asset, cors = false, imports = [] } = load;
    const directive = DIRECTIVES[asset];
    const urls = [...new Set([load.url, ...imports.toReversed()])]
      .filter((url) => isDeclared(domains, directive, url) && !this.isOffline(directive, url))
      .slice(0, MAX_INSPECTED);
    const diagnoses = await Promise.all(
      urls.map(async (url) => ({ url, found: diagnose({ url, asset, cors }, await gate.inspectAsset(url)) })),
    );
    const culprit = diagnoses.find(({ found }) => found);
    if (!culprit && (this.#policyBlockedScript || !load.url)) return;
    const { url, found: { cause, mayBeOurs } = UNEXPLAINED } = culprit ?? { url: load.url };
    if (mayBeOurs) this.#depart(directive, url, `${excerpt(shown(url))} did not load: ${cause}.`, since);
    else recorder.record({ kind: "load-failure", asset, url: shown(url), cause, unused: load.unused });
  }

  #depart(directive: string, url: string, text: string, since?: number): void {
    if (this.#recorded.has(text)) return;
    this.#recorded.add(text);
    this.#options.recorder.record({ ...departureFor(directive, url, text), since });
  }
}

function departureFor(directive: string, url: string, text: string): Departure {
  switch (baseDirective(directive)) {
    case "script-src":
      return missing("code", text);
    case "style-src":
      return standIn(servesFonts(url) ? "fonts" : "styles", text);
    case "font-src":
      return standIn("fonts", text);
    case "img-src":
    case "media-src":
      return standIn("images", text);
    default:
      return missing("answers", text);
  }
}

/** Without the query, which may hold a key, and without Viewlab's own address, against which relative URLs resolve. */
export function shown(url: string): string {
  return url.replace(/[?#].*/s, "").replace(`${location.origin}/`, "/");
}
