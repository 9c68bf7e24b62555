import { test, type BrowserContext, type Page, type TestInfo } from "@playwright/test";
import { SPEC_PROFILE, traitsOf, type Profile } from "../profiles/profile";
import { reopenCommand } from "../report/outline";
import type { Task } from "../setup/setup";
import { messageOf } from "../values/error-message";
import type { Secrets } from "../values/secrets";
import { attachTrace } from "./attach";
import { failure, faultsOf, stackless, type Mounted } from "./faults";
import { ViewRelay } from "./view-relay";
import type { MountOptions } from "./options";
import { chatIn, viewIn, type CallView } from "./remote";
import { folderOf, setUp } from "./setup";
import { View } from "./view";
import type { WorkerSite } from "./worker-site";

/** One test's Views and servers, from the first mount to the verdict on what happened in them. */
export class TestChat {
  /** Set if the test has a context of its own. Its Views are then mounted there. */
  ownContext?: BrowserContext;
  readonly #site: WorkerSite;
  readonly #contextKey: string;
  readonly #testInfo: TestInfo;
  readonly #lines: ViewRelay[] = [];
  readonly #serverLines = new Map<string, ViewRelay>();
  readonly #secrets: Secrets[] = [];
  readonly #mounted: Mounted[] = [];
  /** Messages that a step has already thrown, which the end of the test need not repeat. */
  readonly #reported = new Set<string>();
  #page?: Promise<Page>;
  #ending?: Promise<void>;

  constructor(site: WorkerSite, contextKey: string, testInfo: TestInfo) {
    this.#site = site;
    this.#contextKey = contextKey;
    this.#testInfo = testInfo;
  }

  async mount(options: MountOptions): Promise<View> {
    const { context = {}, answers, allowErrors, paused } = options;
    const task = onlyTask((await setUp(options, this.#testInfo)).tasks);
    this.#secrets.push(task.secrets);
    const traits = traitsOf(chosenHost(task, options));
    await this.#site.webServers.provide(task.webServers, this.#testInfo);
    const { line, serverLine } = this.#connect(task, options);
    const page = await (this.#page ??= this.#openPage());
    const deltas = await this.#explained(chatIn(page).mount({ line, serverLine, traits, context, answers }));
    const call = viewIn(page, line);
    this.#mounted.push({ call, allowErrors });

    const step: CallView = (name, ...args) =>
      test.step(`View: ${name}`, () => this.#explained(call(name, ...args) as Promise<unknown>), {
        box: true,
      }) as never;
    const element = page.locator(`#view-${line}`);
    const view = new View({ options, element, deltas, folder: folderOf(this.#testInfo), call: step });
    await (paused ? view.streamTo(0) : view.finish());
    return view;
  }

  /** Fails the test for problems that no step has reported, attaches the Traces if it failed, and stops the servers. */
  async end(): Promise<void> {
    if (this.#ending) return;
    this.#ending = this.#conclude().finally(() => Promise.all(this.#lines.map((line) => line.close())));
    await this.#ending;
  }

  /**
   * A bare View gets its own server, made from its options. Any other server is shared by the test's Views, as in a
   * chat.
   */
  #connect(task: Task, { target, allowCalls }: MountOptions): { line: number; serverLine: number } {
    const key = JSON.stringify([task.name ?? target]);
    const shared = this.#serverLines.get(key);
    const line = new ViewRelay(this.#site.lines, task, {
      startsServer: !shared,
      refuses: allowCalls === false,
    });
    this.#lines.push(line);
    if (!shared && task.job.target.kind !== "html") this.#serverLines.set(key, line);
    return { line: line.number, serverLine: (shared ?? line).number };
  }

  async #openPage(): Promise<Page> {
    const context = this.ownContext;
    if (!context) return this.#site.keptPage(this.#contextKey);
    return this.#site.load(context.pages()[0] ?? (await context.newPage()));
  }

  /**
   * Adds the causes that only Node knows to a failure. The page sees only that a connection closed or a call was
   * refused.
   */
  async #explained<Value>(work: Promise<Value>): Promise<Value> {
    const [outcome] = await Promise.allSettled([work]);
    const problems = this.#takeProblems();
    if (outcome.status === "fulfilled" && problems.length === 0) return outcome.value;
    if (outcome.status === "rejected") problems.push(messageOf(outcome.reason));
    for (const problem of problems) this.#reported.add(problem);
    throw failure(this.#withoutSecrets([...problems, ...this.#diagnostics()]));
  }

  #takeProblems(): string[] {
    return this.#lines.flatMap((line) => line.takeProblems());
  }

  #diagnostics(): string[] {
    return this.#lines.flatMap((line) => line.diagnostics());
  }

  /**
   * Redacts errors and attachments, because they end up in reports. The test itself gets the View's data unredacted.
   */
  #withoutSecrets<Value>(value: Value): Value {
    return this.#secrets.reduce((hidden, secrets) => secrets.hideIn(hidden), value);
  }

  async #conclude(): Promise<void> {
    const page = await this.#page;
    if (!page || page.isClosed()) return;
    const faults = await Promise.all(this.#mounted.map(faultsOf));
    const unreported = faults
      .flatMap((found) => found.map(({ message }) => message))
      .filter((text) => !this.#reported.has(text));
    const problems = [...unreported, ...this.#takeProblems()];
    const failed = problems.length > 0 || this.#testInfo.errors.length > 0;

    // A View that has halted may have left the sandbox's process stuck, so the page is not reused.
    if (failed || faults.flat().length > 0) this.#site.retirePage();
    if (!failed) return void (await Promise.all([chatIn(page).clear(), this.#site.reset(page)]));

    const commands = [];
    for (const [index, { call }] of this.#mounted.entries()) {
      const traceFile = await attachTrace(
        this.#withoutSecrets({ ...(await call("trace")), findings: faults[index] }),
        this.#testInfo,
      );
      commands.push(reopenCommand({ message: "", traceFile }));
    }
    await chatIn(page).disconnect();
    if (problems.length > 0)
      throw stackless(failure([...this.#withoutSecrets([...problems, ...this.#diagnostics()]), ...commands]));
  }
}

function onlyTask(tasks: Task[]): Task {
  const [task, ...others] = tasks;
  if (task && others.length === 0) return task;
  throw new Error(
    `The config has several targets. Choose one with the option "target", from: ${tasks.map(({ name }) => name).join(", ")}.`,
  );
}

/** The config's hosts apply only to checks. A mount uses the specification's profile unless the test names a host. */
function chosenHost({ job: { hosts = [] } }: Task, { host }: MountOptions): Profile {
  const [first, ...others] = host === undefined ? [SPEC_PROFILE] : hosts;
  if (first && others.length === 0) return first;
  throw new Error(
    "A View is mounted in one host. For several, give each a Playwright project with its own host.",
  );
}
