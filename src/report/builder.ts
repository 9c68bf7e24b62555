// From verdicts to a Report.
import type { Rule } from "../rules/rule";
import type { Fault, Outcome, Verdict } from "../rules/verdict";
import { detailsOf } from "../trace/place";
import { pictureEvent, placeAt } from "../trace/queries";
import type { BrowserName } from "../trace/browser";
import type { Trace } from "../trace/trace";
import { distinct, groupBy, type Some } from "../values/lists";
import { causesAmong } from "./causes";
import type { Coverage } from "./coverage";
import { atLevel } from "./levels";
import { headlineOf, likenessOf, unlike } from "./likeness";
import { emptyReport, type Finding, type Report, type Result } from "./report";
import { withShortenedStrings } from "./saved";

const WORST_FIRST: Outcome[] = ["fail", "unknown", "pass", "inapplicable"];
const MAX_FINDINGS = 5;

/** What a verdict is about. */
interface Subject {
  tool: string;
  host: string;
  browser?: BrowserName;
  rule: Rule;
  caseName?: string;
}

type Judged = Subject & { verdict: Verdict };

export class ReportBuilder {
  /** The Report on the tools whose check has finished. */
  readonly report: Report & { traces: Trace[] } = { ...emptyReport(), traces: [] };
  #ofThisTool: Judged[] = [];
  /** Where each Trace is in the Report, by its events and its name. */
  readonly #indexes = new WeakMap<object, Map<string, number>>();

  add(subject: Subject, verdict: Verdict): void {
    this.#ofThisTool.push({ ...subject, verdict });
  }

  addCoverage(coverage: Coverage): void {
    (this.report.coverage ??= []).push(coverage);
  }

  endTool(): void {
    this.report.results.push(...this.#resultsOfThisTool());
    this.#ofThisTool = [];
  }

  /** The Report, including the results so far of the tool that is being checked. */
  reportSoFar(): Report {
    return { ...this.report, results: [...this.report.results, ...this.#resultsOfThisTool()] };
  }

  #resultsOfThisTool(): Result[] {
    return groupBy(this.#ofThisTool, ({ host }) => host).flatMap((underHost) => {
      const deciding = groupBy(underHost, ({ rule }) => rule.id).map(worstOf);
      const causes = causesAmong(deciding.flat());
      return deciding.map((group) => this.#resultOf(group, causes.get(group[0].rule.id)));
    });
  }

  #resultOf(group: Some<Judged>, causedBy?: string): Result {
    const [{ rule, tool, host, browser, verdict }] = group;
    const { outcome } = verdict;
    const all = group.flatMap(({ verdict, caseName }) =>
      this.#findingsOf(verdict, tool).map((finding) => ({
        ...finding,
        ...(caseName !== undefined && { case: caseName }),
      })),
    );
    const findings = distinct(all, ({ message }) => message).slice(0, outcome === "fail" ? MAX_FINDINGS : 1);
    const omitted = omittedFrom(group, findings);
    const disputed = [...new Set(group.flatMap(disputedIn))];
    const result = {
      rule: rule.id,
      tool,
      host,
      ...(browser && { browser }),
      level: rule.level,
      outcome,
      findings,
      ...(omitted.length > 0 && { omitted }),
    };
    return atLevel(
      { ...result, ...(causedBy && { causedBy }), ...(disputed.length > 0 && { disputed }) },
      rule.level,
    );
  }

  #findingsOf(verdict: Verdict, tool: string): Finding[] {
    switch (verdict.outcome) {
      case "fail":
        return verdict.faults
          .slice(0, MAX_FINDINGS)
          .map((fault) => ({ message: withCode(fault), ...placeOf(fault), ...this.#tracesOf(fault, tool) }));
      case "unknown":
        return verdict.doubts.map(({ message, suspected }) => ({
          message,
          ...(suspected && placeOf(suspected)),
        }));
      default:
        return verdict.remark ? [{ message: verdict.remark }] : [];
    }
  }

  #tracesOf({ trace, expected }: Fault, tool: string): Pick<Finding, "trace" | "against"> {
    const found = { trace: this.#keep(trace, tool) };
    const picture = expected && pictureEvent(expected, "final");
    return picture
      ? { ...found, against: { trace: this.#keep(expected, tool), event: picture.index } }
      : found;
  }

  #keep(trace: Trace, tool: string): number {
    const byName = this.#indexes.get(trace.events) ?? new Map<string, number>();
    const index =
      byName.get(trace.scenario) ?? this.report.traces.push({ ...withShortenedStrings(trace), tool }) - 1;
    this.#indexes.set(trace.events, byName.set(trace.scenario, index));
    return index;
  }
}

/** Of a rule's verdicts on several calls, those with the worst outcome. A certain failure outweighs a disputed one. */
function worstOf(all: Some<Judged>): Some<Judged> {
  const worst = WORST_FIRST.find((outcome) => all.some(({ verdict }) => verdict.outcome === outcome));
  const alike = all.filter(({ verdict }) => verdict.outcome === worst);
  const certain = alike.filter((judged) => disputedIn(judged).length === 0);
  return (certain.length > 0 ? certain : alike) as Some<Judged>;
}

/**
 * The first lines of the faults that did not fit among the findings. A baseline needs them to know every kind of
 * fault.
 */
function omittedFrom(group: Judged[], findings: Finding[]): string[] {
  const faults = group.flatMap(({ verdict }) => (verdict.outcome === "fail" ? verdict.faults : []));
  const [all = [], shown = []] = [faults, findings].map((each) =>
    each.map(({ message }) => headlineOf(message)),
  );
  return distinct(unlike(all, shown), likenessOf);
}

function disputedIn({ verdict }: Judged): string[] {
  return (verdict.outcome === "fail" && verdict.disputed) || [];
}

/** Whichever rule reports an error, its finding shows the code that threw. */
function withCode({ message, trace, event }: Fault): string {
  const place = placeAt(trace, event?.index);
  return [message, ...(place ? detailsOf(place) : [])].join("\n");
}

function placeOf({ trace, event, steps }: Fault): Pick<Finding, "scenario" | "event" | "steps"> {
  return { scenario: trace.scenario, ...(event && { event: event.index }), ...(steps && { steps }) };
}
