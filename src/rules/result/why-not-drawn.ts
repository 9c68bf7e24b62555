import { describeNode, isInvisible, type Picture } from "../../trace/picture";
import { describeRequest, eventsOf, replyTo, requestsOf, sentBy } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { dig, isObject, stringAt } from "../../values/json";
import { resultIn } from "../evidence";
import { describeError, errorsOf } from "../thrown";

/** The likeliest reason why a View has not drawn its data, from the Trace up to its picture. */
export function whyNotDrawn(trace: Trace, picture: Picture): string {
  return (
    lostAsset(trace) ?? failedRequest(trace) ?? crash(trace) ?? outOfSight(picture) ?? unread(trace, picture)
  );
}

function lostAsset(trace: Trace): string | undefined {
  const lost = eventsOf(trace, "load-failure").find(({ asset }) => asset === "script");
  if (lost) return `Its script ${lost.url} did not load: ${lost.cause}.`;
  const blocked = eventsOf(trace, "violation").find(
    ({ directive, blocked }) => /^(script|connect)-src/.test(directive) && blocked.includes("/"),
  );
  if (!blocked) return undefined;
  const advice = blocked.blocked.startsWith("/")
    ? "A View cannot use a relative address."
    : "Declare its origin in _meta.ui.csp.";
  return `The content security policy blocked ${excerpt(blocked.blocked)}. ${advice}`;
}

function failedRequest(trace: Trace): string | undefined {
  return requestsOf(trace).flatMap((request) => {
    const reply = replyTo(trace, request)?.message;
    const error = dig(reply, "result", "isError")
      ? (stringAt(reply, "result", "content", 0, "text") ?? "isError")
      : stringAt(reply, "error", "message");
    if (error === undefined) return [];
    return `Its own ${describeRequest(request)} got the error "${excerpt(error, 200)}". Fix that request, and show such errors to the user.`;
  })[0];
}

function crash(trace: Trace): string | undefined {
  const [error] = errorsOf(trace);
  if (error) return `Before that, it throws ${describeError(error)}.`;
  const all = eventsOf(trace, "console").filter(({ level }) => level === "error");
  const logged = all.find(({ exception }) => exception) ?? all[0];
  if (!logged) return undefined;
  const what = `"${excerpt(logged.exception ?? logged.text, 240)}"${logged.at ? ` at ${logged.at}` : ""}`;
  return `It logs an error that it or its framework has caught: ${what}. Fix that error.`;
}

function outOfSight({ nodes, hiddenText }: Picture): string | undefined {
  const invisible = nodes.findLast(isInvisible);
  if (invisible)
    return `${excerpt(describeNode(invisible))} has the colour of its background. Take text and background colours from the same source.`;
  return (
    hiddenText &&
    `The text "${hiddenText.text}" is in the document, but ${hiddenText.by}. Show it once the data is there.`
  );
}

function unread(trace: Trace, { changedAtMs }: Picture): string {
  const [input] = sentBy(trace, "host", "ui/notifications/tool-input");
  const structured = resultIn(trace)?.structuredContent;
  const fields = isObject(structured)
    ? `The fields of the result's structuredContent are: ${excerpt(Object.keys(structured).join(", ") || "none")}.`
    : "The result has no structuredContent.";
  return input && changedAtMs < input.viewMs
    ? `Its document did not change when the data came. Make sure that it handles ui/notifications/tool-input or tool-result (app.ontoolinput, app.ontoolresult), and reads fields that exist. ${fields}`
    : `Make sure that it reads fields that exist, and ends its loading state. ${fields}`;
}
