import { expect, test } from "vitest";
import { judgeOf } from "../judge/verdict";
import { selectRules } from "../rules/catalogue";
import { factsWith, halt, partial, playing, settled, thrown } from "../rules/evidence.fixture";
import { ReportBuilder } from "./builder";
import { exitCode } from "./exit-code";
import { withLevels } from "./levels";
import { formatList } from "./list";
import { sectionsOf } from "./outline";

async function reportOn(events, selectors, changes) {
  const [builder, verdictOn] = [new ReportBuilder(), judgeOf(await factsWith(changes), playing(events))];
  for (const rule of selectRules(selectors))
    builder.add({ tool: "show", host: "spec", rule }, await verdictOn(rule));
  builder.endTool();
  return builder.report;
}
const causes = ({ results }) =>
  Object.fromEntries(
    results
      .filter(({ outcome }) => ["fail", "unknown"].includes(outcome))
      .map(({ rule, causedBy }) => [rule, causedBy]),
  );
const shown = (report) => sectionsOf(report)[0].failures.map(({ rule }) => rule);

const crash = thrown("TypeError: x");
const notFound = { kind: "load-failure", asset: "script", url: "https://a.test/a.js", cause: "HTTP 404" };
const BLANK = ["runtime/no-errors", "result/renders", "result/error-shown"];

test("a crash that leaves the View blank is one finding", async () => {
  const report = await reportOn({ plain: [crash, settled([])] }, BLANK);
  expect(causes(report)).toEqual({
    "runtime/no-errors": undefined,
    "result/renders": "runtime/no-errors",
    "result/error-shown": "runtime/no-errors",
  });
  expect(shown(report)).toEqual(["runtime/no-errors"]);
  expect(formatList(report)).toMatch(
    /result.renders, result.error-shown fail too\.\n\n1 error, 2 consequences\n/,
  );
});

test("a consequence is a failure of its own when its cause is not selected", async () => {
  const report = await reportOn({ plain: [crash, settled([])] }, ["result/renders"]);
  expect([shown(report), exitCode(report)]).toEqual([["result/renders"], 1]);
});

test("a cause that the user has lowered hides no error", async () => {
  const report = withLevels(await reportOn({ plain: [crash, settled([])] }, BLANK), { runtime: "warning" });
  expect([shown(report), exitCode(report)]).toEqual([["result/renders", "runtime/no-errors"], 1]);
});

test("a chain leads to its root", async () => {
  const plain = [thrown("ReferenceError: App"), notFound, halt("no-handshake")];
  const report = await reportOn({ plain }, ["sandbox/assets", "handshake/completes", ...BLANK.slice(0, 2)]);
  expect(causes(report)).toEqual({
    "sandbox/assets": undefined,
    "handshake/completes": "sandbox/assets",
    "runtime/no-errors": "sandbox/assets",
    "result/renders": "sandbox/assets",
  });
});

test("without a View, all follows from the resource", async () => {
  const report = await reportOn({}, ["server/resource", "result/renders"], {
    content: { mimeType: "text/html" },
  });
  expect(causes(report)).toEqual({ "server/resource": undefined, "result/renders": "server/resource" });
});

test("an error explains a difference only if the compared scenario does not have it", async () => {
  const rules = ["runtime/no-errors", "partials/no-errors", "partials/converges"];
  const stream = [partial({}), crash, settled(["B"])];
  expect(causes(await reportOn({ plain: settled(["A"]), stream }, rules))).toEqual({
    "partials/no-errors": undefined,
    "partials/converges": "partials/no-errors",
  });
  const always = { plain: [crash, settled(["A"])], stream, "stream-without-partials": [crash] };
  expect(causes(await reportOn(always, rules))).toEqual({
    "runtime/no-errors": undefined,
    "partials/converges": undefined,
  });
});

test("an error explains nothing about size", async () => {
  const events = { plain: [crash], moves: [crash, settled(["A"], { overflowWidth: 200 })] };
  expect(shown(await reportOn(events, ["runtime/no-errors", "size/fits-width"]))).toHaveLength(2);
});
