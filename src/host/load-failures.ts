import type { FailedLoad } from "../probe/link";
import {
  admittedEntries,
  baseDirective,
  isDeclared,
  isLoopback,
  servesFonts,
  type Domains,
} from "../profiles/csp";
import { missing, standIn, type Departure } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import type { ViewResource } from "../trace/view-resource";
import { excerpt } from "../values/excerpt";
import { diagnose, type AssetRequest, type Diagnosis } from "./assets";
import { frameConsentName } from "./foreign-frames";
import type { Gate } from "./gate";
import type { CompileError } from "./places/compile-error";

const DIRECTIVES = { script: "script-src", style: "style-src", image: "img-src", data: "connect-src" };
/**
 * The most files to inspect for one failure: the script itself, and the modules that it may have imported.
 */
const MAX_INSPECTED = 40;
const GATED_WAYS =
  "It can gate fetch, XMLHttpRequest and WebSocket in the View, in a Worker from a blob and in a frame from srcdoc.";
const UNEXPLAINED: Diagnosis = {
  cause: "the browser refused it. Check its integrity attribute, where it redirects to, and what it imports",
};

interface Options {
  view: Pick<ViewResource, "html">;
  domains: Domains;
  offline: boolean;
  /** The View's origin, if it has one. */
  origin?: string;
  gate: Gate;
  recorder: Recorder;
}

/** Records what a View could not load: as the app's own failure, or as a departure if Viewlab may be the cause. */
export class LoadFailures {
  /** What the View's dev server has said about files that it cannot compile. Absent without such a server. */
  compileErrors?: unknown[];
  readonly #options: Options;
  readonly #recorded = new Set<string>();
  #policyBlockedScript = false;

  constructor(options: Options) {
    this.#options = options;
  }

  /**
   * Shortens a URL for display. It drops the query, which may hold a key, and the View's or the page's
   * origin.
   */
  shown(url: string): string {
    return [this.#options.origin, location.origin].reduce<string>(
      (address, own) => address.replace(`${own}/`, "/"),
      url.replace(/[?#].*/s, ""),
    );
  }

  /** Whether `--offline` keeps the View from something that its metadata declares. */
  isOffline(directive: string, url: string): boolean {
    const { offline, domains } = this.#options;
    return offline && isDeclared(domains, directive, url) && !isLoopback(url);
  }

  blockedByPolicy(directive: string, url: string): void {
    const { recorder, domains } = this.#options;
    this.#policyBlockedScript ||= baseDirective(directive) === "script-src" && URL.canParse(url);
    if (!this.isOffline(directive, url)) {
      const ungated = isDeclared(domains, directive, url) && whyUngated(directive, this.shown(url), domains);
      if (ungated) return this.#record(standIn("answers", ungated));
      return recorder.record({ kind: "violation", directive, blocked: this.shown(url) });
    }
    const advice =
      directive === "connect-src"
        ? "Run without --offline, or answer it with the config's handlers."
        : "Run without --offline.";
    this.#depart(
      directive,
      url,
      `The View needs ${excerpt(this.shown(url))}, which --offline blocks. ${advice}`,
    );
  }

  unprobed(what: string): void {
    // If the View declares no `connectDomains`, a real host would block these requests too.
    if (admittedEntries(this.#options.domains, "connectDomains").length > 0)
      this.#record(
        standIn(
          "answers",
          `Viewlab blocks any request from ${what}, since it cannot gate them. ${GATED_WAYS}`,
        ),
      );
  }

  failed(load: FailedLoad): void {
    const { domains, gate, recorder } = this.#options;
    const { asset, url, unused } = load;
    const directive = DIRECTIVES[asset];
    const declared = isDeclared(domains, directive, url);
    if (this.isOffline(directive, url)) return this.blockedByPolicy(directive, url);
    if (asset === "script" || asset === "style") {
      // An undeclared address is already reported as a policy violation. An inline module has no address.
      if (declared || !url)
        void gate.pauseClockFor(recorder, this.#explain({ ...load, asset }, recorder.trace.events.length));
    } else if (declared) {
      const advice = "See that its server is up, can be reached from here, and allows any origin.";
      this.#depart(directive, url, `The View could not load ${excerpt(this.shown(url))}. ${advice}`);
    } else if (asset === "image") {
      recorder.record({ kind: "load-failure", asset, url: excerpt(this.shown(url), 500), unused });
    }
  }

  async #explain(load: FailedLoad & Pick<AssetRequest, "asset">, since: number): Promise<void> {
    const { domains, gate, recorder, origin } = this.#options;
    const { asset, cors = false, imports = [] } = load;
    const directive = DIRECTIVES[asset];
    const urls = [...new Set([load.url, ...imports.toReversed()])]
      .filter((url) => isDeclared(domains, directive, url) && !this.isOffline(directive, url))
      .slice(0, MAX_INSPECTED);
    const diagnoses = await Promise.all(
      urls.map(async (url) => ({
        url,
        found: diagnose({ url, asset, cors }, await gate.inspectAsset(url, origin)),
      })),
    );
    const culprit = diagnoses.find(({ found }) => found);
    if (!culprit && (this.#policyBlockedScript || !load.url)) return;
    const { url, found: { cause, mayBeOurs } = UNEXPLAINED } = culprit ?? { url: load.url };
    if (mayBeOurs) this.#depart(directive, url, `${excerpt(this.shown(url))} did not load: ${cause}.`, since);
    else {
      const failure = {
        kind: "load-failure",
        asset,
        url: this.shown(url),
        cause,
        unused: load.unused,
      } as const;
      recorder.record({ ...failure, ...(await this.#compileErrorOf(url)) });
    }
  }

  async #compileErrorOf(url: string): Promise<CompileError | undefined> {
    const errors = this.compileErrors;
    return (
      errors &&
      (await import("./places/compile-error")).requestCompileError(url, errors, this.#options.view.html)
    );
  }

  #depart(directive: string, url: string, text: string, since?: number): void {
    this.#record({ ...departureFor(directive, url, text), since });
  }

  #record(departure: Departure): void {
    if (!this.#recorded.has(departure.text)) this.#options.recorder.record(departure);
    this.#recorded.add(departure.text);
  }
}

/**
 * Explains a block that a real host would not make: Viewlab's policy also forbids whatever would bypass the
 * gate.
 */
function whyUngated(directive: string, url: string, domains: Domains): string | undefined {
  if (directive === "connect-src")
    return `Viewlab blocked a request to ${excerpt(url)}, since it was made in a way that Viewlab cannot gate. ${GATED_WAYS}`;
  if (directive !== "frame-src") return undefined;
  const entry = admittedEntries(domains, "frameDomains").find((each) =>
    isDeclared({ frameDomains: [each] }, directive, url),
  );
  return `Viewlab blocked the frame from ${excerpt(url)}, since it cannot gate what another site's page sends. With --allow-call "${frameConsentName(entry ?? url)}" it loads in one mount, and viewlab open always shows it.`;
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
