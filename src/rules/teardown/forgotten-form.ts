// When a chat is reopened, a host replays the first result. So the View itself must remember that its form was
// submitted.
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { sampleResult } from "../../recording/sample-arguments";
import { alongPath, withoutCaseSteps } from "../../scenarios/exploring";
import type { Scenario } from "../../scenarios/scenario";
import { picture, SETTLE_MS, TEARDOWN, wait } from "../../scenarios/steps";
import { variant } from "../../scenarios/variants";
import type { Action } from "../../trace/action";
import { effectsOf, endsPath } from "../../trace/exploration";
import type { Picture } from "../../trace/picture";
import { eventsOf, isWhole, paramsOf, pictureEvent, requestsOf, sentBy } from "../../trace/queries";
import { isReadOnly } from "../../trace/tools";
import type { Trace } from "../../trace/trace";
import { dig } from "../../values/json";
import { distinct } from "../../values/lists";
import { withContinuations } from "../evidence";
import type { Evidence } from "../rule";
import type { Fault } from "../verdict";

/** Each form costs two mounts. */
const MAX_FORMS = 2;
const FIELD = /\/(input|textarea|select):\d+$/;

interface Submission {
  /** The user's actions, which end with a click on the form's button. */
  path: Action[];
  tool: Tool;
}

export async function forgottenForm(evidence: Evidence): Promise<Fault | undefined> {
  const found: Submission[] = [];
  for (const scenario of await withContinuations(evidence, [evidence.suite.clicks]))
    found.push(...submissionsIn(await evidence.attempt(scenario), scenario, evidence.server.tools));
  for (const submission of distinct(found, ({ tool }) => tool.name).slice(0, MAX_FORMS)) {
    const fault = await faultAfter(evidence, submission);
    if (fault) return fault;
  }
  return undefined;
}

function submissionsIn(trace: Trace, scenario: Scenario, tools: Tool[]): Submission[] {
  return eventsOf(trace, "action").flatMap((action) => {
    const effects = effectsOf(trace, action);
    const names = sentBy(effects, "view", "tools/call").map((call) => dig(paramsOf(call), "name"));
    const tool = tools.find((each) => names.includes(each.name) && !isReadOnly(each));
    const path = withoutCaseSteps(scenario, action.path);
    const submits =
      path.at(-1)?.do === "click" && path.some((each) => each.do === "fill" || each.do === "choose");
    return tool && submits && effects.events.some(endsPath) ? { path, tool } : [];
  });
}

async function faultAfter(evidence: Evidence, { path, tool }: Submission): Promise<Fault | undefined> {
  const { clicks } = evidence.suite;
  const finalPicture = [wait(SETTLE_MS), picture("final")];
  // The call never reaches the server. Viewlab answers it with a made-up success.
  const submitting = {
    ...alongPath(clicks, `sent-${tool.name}`, path, [...finalPicture, TEARDOWN]),
    answers: { [tool.name]: successOf(tool) },
  };
  const sent = await evidence.followUp(submitting);
  const after = pictureEvent(sent, "final")?.picture;
  const button = path.at(-1)?.on ?? "";
  const acceptedAnswer =
    after &&
    eventsOf(sent, "error").length === 0 &&
    !after.nodes.some(({ alert, activity }) => alert || activity);
  if (!isWhole(sent) || !acceptedAnswer || offers(after, button)) return undefined;
  // Only a form on the first screen counts. One that a click has opened may close again, ready for the next entry.
  if (!offers(pictureEvent(sent, "shown")?.picture, button)) return undefined;

  const trace = await evidence.followUp(
    variant(alongPath(clicks, `sent-${tool.name}`, [], finalPicture), "remount", {
      after: submitting,
      remounts: true,
    }),
  );
  const event = pictureEvent(trace, "final");
  // A View that queries its server might learn of the submission there. Viewlab never sent it, so it cannot judge
  // such a View.
  const asksServer =
    requestsOf(trace).some((request) =>
      /^(tools|resources)\//.test(String(dig(request.message, "method"))),
    ) || eventsOf(trace, "request").some(({ method, url }) => method !== "GET" || !/\.\w{2,5}$/.test(url));
  if (!event || asksServer || !offers(event.picture, button)) return undefined;
  const message = `Once "${button}" has called ${tool.name}, the View shows the form as sent. Mounted again, as when the chat is reopened, it offers the form anew, so it can be sent twice. Record in the view state or in storage that the form was sent, or ask the server.`;
  return {
    message,
    trace,
    event,
    expected: sent,
    steps: eventsOf(sent, "action").at(-1)?.path,
    needs: ["code", "result"],
  };
}

function offers(shown: Picture | undefined, button: string): boolean {
  const usable = shown?.nodes.filter(({ looks }) => !looks.split("; ").includes("disabled")) ?? [];
  return usable.some(({ path }) => FIELD.test(path)) && usable.some(({ text }) => text === button);
}

function successOf({ outputSchema }: Tool): CallToolResult {
  return outputSchema
    ? sampleResult(outputSchema)
    : { content: [{ type: "text", text: "Done." }], structuredContent: {} };
}
