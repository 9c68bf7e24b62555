import type { Progress } from "../../judge/run";
import type { Profile } from "../../profiles/profile";
import type { Report } from "../../report/report";
import type { Connection } from "./connection";

/** The run of the suite that is under way, and the last Report. */
export class Checker {
  running = $state.raw<{ progress?: Progress; stop(): void }>();
  report = $state.raw<Report>();
  /** Whether the next run is under every host, or only the chosen one. */
  allHosts = $state(false);

  /** `clear` empties the container, and resolves when it has. */
  async run(
    { job, server, tools, consent }: Connection,
    hosts: Profile[],
    container: HTMLElement,
    clear: () => Promise<void>,
  ): Promise<void> {
    const aborter = new AbortController();
    const stop = (): void => aborter.abort(new Error("The checks were stopped."));
    this.running = { stop };
    this.report = undefined;
    try {
      const [{ check }, { selectRules }] = await Promise.all([
        import("../../check/check"),
        import("../../rules/catalogue"),
        clear(),
      ]);
      this.report = await check({
        server,
        tools,
        rules: selectRules(job.rules),
        hosts,
        container,
        consent,
        offline: job.offline,
        ignore: job.ignore,
        mock: job.mock,
        onProgress: (progress) => (this.running = { progress, stop }),
        signal: aborter.signal,
      });
    } finally {
      this.running = undefined;
    }
  }
}
