import type { Tool } from "@modelcontextprotocol/client";
import { capabilityFor, supports } from "../../profiles/capabilities";
import type { Setting } from "../../profiles/setting";
import { withoutOptionalFeatures } from "../../scenarios/variants";
import { methodOf, paramsOf, sentBy, whileMounted, type MessageEvent } from "../../trace/queries";
import { isVisibleTo } from "../../trace/tools";
import { excerpt } from "../../values/excerpt";
import { dig, isObject, listAt, stringAt } from "../../values/json";
import { attempts, withContinuations } from "../evidence";
import type { Rule } from "../rule";
import { failIfAny, inapplicable, type Fault } from "../verdict";

export const respectsCapabilities: Rule = {
  id: "protocol/respects-capabilities",
  level: "warning",
  summary: "The View uses only what the host advertised, and no tool that is for the model alone.",
  needs: [],
  aboutMessages: true,
  async judge(evidence) {
    const { plain, clicks } = evidence.suite;
    const ordinary = await attempts(evidence, [plain, clicks]);
    const used = ordinary
      .flatMap((trace) => sentBy(trace, "view"))
      .map((event) => capabilityFor(methodOf(event)));
    if (!used.some(Boolean)) return inapplicable("It asks nothing of the host.");

    const faults: Fault[] = [];
    const scenarios = [
      plain,
      clicks,
      ...(used.includes("sampling") ? [withoutOptionalFeatures(clicks)] : []),
    ];
    for (const scenario of await withContinuations(evidence, scenarios)) {
      const trace = await evidence.attempt(scenario);
      for (const event of sentBy(whileMounted(trace), "view")) {
        const message = problemOf(event, scenario.setting, evidence.server.tools);
        if (message) faults.push({ message, trace, event });
      }
    }
    return failIfAny(faults, "This host offers all that it uses. Others offer less: try --host all.");
  },
};

function problemOf(event: MessageEvent, setting: Setting, tools: Tool[]): string | undefined {
  const [method, params] = [methodOf(event), paramsOf(event)];
  const capability = capabilityFor(method);
  if (!capability) return undefined;
  const advice = `Check app.getHostCapabilities().${capability} first.`;
  if (!supports(setting, method))
    return `It sends ${method} to a host that does not advertise ${capability}. ${advice}`;

  if (capability === "sampling" && dig(params, "tools") && !setting.capabilities.sampling?.tools) {
    return "It puts tools in a sampling request. Check app.getHostCapabilities().sampling.tools first.";
  }
  const tool = method === "tools/call" ? tools.find(({ name }) => name === dig(params, "name")) : undefined;
  if (tool && !isVisibleTo("app", tool))
    return `It calls "${excerpt(tool.name)}", which hosts must refuse. Its _meta.ui.visibility lists who may call it: ["app"] is the View alone, and ["model", "app"] is both.`;
  if (method === "ui/message" && isObject(dig(params, "content"))) {
    return "Its ui/message has one block as content. The specification shows that, but hosts built on the SDK reject it: send a list.";
  }
  const modalities = Object.keys(setting.capabilities[capability] ?? {});
  if (!["message", "updateModelContext"].includes(capability) || modalities.length === 0) return undefined;
  const types = listAt(params, "content").map(
    (block) => stringAt(block, "type")?.replace("_link", "Link") ?? "text",
  );
  // structuredContent counts only when it is sent alone. Next to `content`, the model can do without it.
  if (types.length === 0 && dig(params, "structuredContent") !== undefined) types.push("structuredContent");
  const refused = types.find((type) => !modalities.includes(type));
  if (!refused) return undefined;
  const kind =
    refused === "structuredContent" ? "nothing but structuredContent" : `${excerpt(refused)} content`;
  return `It puts ${kind} in ${method}, where the host takes only ${modalities.join(", ")}. The request may succeed, and the model never learn of it. ${advice}`;
}
