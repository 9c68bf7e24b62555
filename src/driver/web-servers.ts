import { isDeepStrictEqual } from "node:util";
import { portOf } from "./listening";
import { WebServer, type WebServerPlan } from "./web-server";

/** The web servers that a command has started. Targets that describe the same one share it. */
export class WebServers {
  readonly #byPort = new Map<number, WebServer>();

  /** Starts those that are not running, in order, since a later one may need an earlier. */
  async provide(plans: WebServerPlan[], signal: AbortSignal): Promise<void> {
    for (const plan of plans) {
      const port = portOf(new URL(plan.url));
      const running = this.#byPort.get(port);
      if (running && !running.ended && isDeepStrictEqual(running.plan, plan)) continue;
      await this.stop((other) => other === running?.plan);
      const started = await WebServer.start(plan, signal);
      if (started) this.#byPort.set(port, started);
    }
  }

  showLogs(): void {
    for (const server of this.#byPort.values()) server.showLog();
  }

  async stop(isMeant: (plan: WebServerPlan) => boolean = () => true): Promise<void> {
    const meant = [...this.#byPort].filter(([, { plan }]) => isMeant(plan));
    for (const [port] of meant) this.#byPort.delete(port);
    await Promise.all(meant.map(([, server]) => server.stop()));
  }
}
