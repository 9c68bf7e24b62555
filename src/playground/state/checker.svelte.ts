import type { PlannedTool } from "../../check/plan";
import type { Progress } from "../../judge/run";
import type { Profile } from "../../profiles/profile";
import type { Report } from "../../report/report";
import type { Connection } from "./connection";

/** The check that is running, if any, and the last Report. */
export class Checker {
  running = $state.raw<{ progress?: Progress; stop(): void }>();
  report = $state.raw<Report>();
  /** Whether the next run is under every host, or only the chosen one. */
  allHosts = $state(false);

  /** `prepare` must empty the container, and then return the tools to check. */
  async run(
    { job, server, consent }: Connection,
    hosts: Profile[],
    container: HTMLElement,
    prepare: () => Promise<PlannedTool[]>,
  ): Promise<void> {
    const aborter = new AbortController();
    const stop = (): void => aborter.abort(new Error("The checks were stopped."));
    this.running = { stop };
    this.report = undefined;
    try {
      const [{ check }, { selectRules }, tools] = await Promise.all([
        import("../../check/check"),
        import("../../rules/catalogue"),
        prepare(),
      ]);
      this.report = await check({
        server,
        tools,
        rules: selectRules(job.rules),
        hosts,
        container,
        consent,
        offline: job.offline,
        callTimeout: job.callTimeout,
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
