import { expect, test } from "vitest";
import { PROFILES } from "../profiles/built-in";
import { parseProfile } from "../profiles/profile";
import { exitCode } from "../report/exit-code";
import { withLevels } from "../report/levels";
import { selectRules } from "../rules/catalogue";
import { factsWith, halt, lacks, partial, playing, settled, thrown } from "../rules/evidence.fixture";
import { keyOf } from "../scenarios/key";
import { judgeRun } from "./run";
import { judgeSavedRun } from "./saved-run";

const [spec, chatgpt] = ["spec", "chatgpt"].map((id) => PROFILES.find((profile) => profile.id === id));
const call = { name: "show", deltas: [], complete: true, arguments: { title: "A picnic" } };
const SOUND = [settled(["A"])];
const CRASH = [thrown("TypeError: x"), settled(["A"])];
const hasStatusColours = ({ context }) => "--color-background-info" in context.styles.variables;
const allows = ({ allowances }, wanted) => allowances.some(({ keyword }) => keyword === wanted);
const needsAllColours =
  (otherwise, then = SOUND) =>
  ({ setting }) =>
    hasStatusColours(setting) ? then : otherwise;

/** Each of `views` is one call, and gives the events of a scenario. */
async function checked(host, rules, ...views) {
  const { tool, server, discovery } = await factsWith();
  const calls = views.map(() => ({ call, input: {}, traces: {} }));
  const run = {
    version: 1,
    server,
    discovery,
    hosts: [host],
    tools: [{ tool, calls }],
    rules,
    unconsented: [],
  };
  const report = await judgeRun(run, {
    rules: selectRules(rules),
    playerOf: (each) => async (scenario) =>
      (each.traces[keyOf(scenario)] ??= await playing({
        [scenario.name]: views[calls.indexOf(each)](scenario),
      })(scenario)),
  });
  const [result] = report.results;
  const said = result.findings.map(({ message }) => message).join("\n");
  return { run, report, result, said, mounts: Object.keys(calls[0].traces).length };
}

test("a failure that another source's value averts is a warning that names the fact and both sources", async () => {
  const { run, report, result, said } = await checked(chatgpt, ["runtime/no-errors"], needsAllColours(CRASH));
  expect(result).toMatchObject({ outcome: "fail", level: "warning", disputed: ["styleVariables"] });
  expect(said).toMatch(/TypeError: x[^]*styleVariables is disputed.*alpic-ai.*"all" \(MCPJam/);
  expect([exitCode(report), exitCode(report, { strict: true })]).toEqual([0, 1]);
  expect((await judgeSavedRun(JSON.parse(JSON.stringify(run)))).results).toEqual(report.results);
  const levelUnder = (runtime) => withLevels(report, { runtime }).results[0].level;
  expect(["error", "note"].map(levelUnder)).toEqual(["warning", "note"]);
});

test("a failure that stays is an error, which reports only what stays", async () => {
  const view = needsAllColours([thrown("TypeError: colours"), ...CRASH], CRASH);
  const { report, result, said } = await checked(chatgpt, ["runtime/no-errors"], view);
  expect([result.level, result.disputed, exitCode(report)]).toEqual(["error", undefined, 1]);
  expect(said).not.toContain("colours");
});

test("a disputed failure in one case does not hide a certain one in another", async () => {
  const other = () => [thrown("TypeError: y"), settled(["A"])];
  const { result, said } = await checked(chatgpt, ["runtime/no-errors"], needsAllColours(CRASH), other);
  expect([result.level, said]).toEqual(["error", expect.stringContaining("TypeError: y")]);
});

test("a rule that holds under neither value is unknown", async () => {
  const view = needsAllColours(CRASH, [lacks("code"), ...SOUND]);
  const { report, result, said } = await checked(chatgpt, ["runtime/no-errors"], view);
  expect([result.outcome, exitCode(report)]).toEqual(["unknown", 2]);
  expect(said).toMatch(/It lacks: code[^]*styleVariables[^]*TypeError: x/);
});

test("all the facts that it takes are named, and no others", async () => {
  const blocked = { kind: "violation", directive: "script-src", blocked: "eval" };
  const view = ({ setting }) =>
    hasStatusColours(setting) && allows(setting, "eval") ? SOUND : [blocked, ...CRASH];
  const { result, said } = await checked(chatgpt, ["runtime/no-errors"], view);
  expect(result.disputed).toEqual(["styleVariables", "allowsEval"]);
  expect(said).toContain("No source gives the fact allowsEval");
});

test("a View that runs into one disputed block after another gets a warning too", async () => {
  const blocked = (keyword) => [{ kind: "violation", directive: "script-src", blocked: keyword }, ...CRASH];
  const view = ({ setting }) => {
    const lacking = ["eval", "wasm-eval"].find((keyword) => !allows(setting, keyword));
    return lacking ? blocked(lacking) : SOUND;
  };
  const { result } = await checked(chatgpt, ["runtime/no-errors"], view);
  expect([result.level, result.disputed]).toEqual(["warning", ["allowsEval", "allowsWasm"]]);
});

test("a View that a disputed fact stops in the handshake is judged the lenient way by the other rules", async () => {
  const rules = ["handshake/completes", "runtime/no-errors"];
  const sound = await checked(chatgpt, rules, needsAllColours([halt("no-handshake")]));
  expect(sound.report.results).toMatchObject([{ outcome: "fail", level: "warning" }, { outcome: "pass" }]);
  expect(exitCode(sound.report)).toBe(0);

  const broken = await checked(chatgpt, rules, needsAllColours([halt("no-handshake")], CRASH));
  expect(broken.report.results[1]).toMatchObject({ outcome: "fail", level: "error" });
  const silent = await checked(chatgpt, rules, () => [halt("no-handshake")]);
  expect(silent.report.results).toMatchObject([
    { outcome: "fail", level: "error" },
    { outcome: "unknown", causedBy: "handshake/completes" },
  ]);
});

test("it costs no mount if nothing fails, or if the host may never do what the rule is about", async () => {
  const facts = Object.entries(chatgpt.facts).map(([name, { value }]) => [name, { value }]);
  const settledHost = parseProfile({ version: 1, id: "mine", facts: Object.fromEntries(facts) });
  const crashesOnPartials = ({ steps }) =>
    steps.some((step) => step.do === "partial") ? [partial({}), ...CRASH] : SOUND;
  for (const [rule, view, outcome] of [
    ["runtime/no-errors", () => SOUND, "pass"],
    ["partials/no-errors", crashesOnPartials, "fail"],
  ]) {
    const [open, certain] = [await checked(chatgpt, [rule], view), await checked(settledHost, [rule], view)];
    expect([open.result.outcome, open.mounts]).toEqual([outcome, certain.mounts]);
    expect([open.result.level, certain.result.level]).toEqual([
      outcome === "fail" ? "warning" : "error",
      "error",
    ]);
  }
});

test("nothing is disputed under the spec", async () => {
  expect((await checked(spec, ["runtime/no-errors"], () => CRASH)).result.level).toBe("error");
});
