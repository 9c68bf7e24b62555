import { findView } from "../../trace/view-resource";
import type { Rule } from "../rule";
import { fail, pass } from "../verdict";

export const resource: Rule = {
  id: "server/resource",
  level: "error",
  summary: "The tool's ui:// resource can be read, and is HTML of the right type.",
  needs: [],
  judge({ discovery, tool, host }) {
    const found = findView(discovery, tool, host);
    return found.view ? pass() : fail({ message: found.problem, trace: discovery, event: found.event });
  },
};
