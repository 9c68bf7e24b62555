import { findView } from "../../trace/view-resource";
import type { Rule } from "../rule";
import { failAt, pass } from "../verdict";

const DOCUMENT_MARKUP = /<(!doctype html|html|head|body)[\s>]/i;

export const resource: Rule = {
  id: "server/resource",
  level: "error",
  summary: "The tool's ui:// resource can be read, and is an HTML document of the right type.",
  needs: "listing",
  judge({ discovery, tool }) {
    const found = findView(discovery, tool);
    const event = found.event === undefined ? undefined : { index: found.event };
    if (!found.view) return failAt(discovery, event, found.problem);
    if (DOCUMENT_MARKUP.test(found.view.html)) return pass();
    return failAt(
      discovery,
      event,
      "The resource is a fragment of HTML. Make it a document, starting with <!doctype html>.",
    );
  },
};
