import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Call } from "../recording/recording";
import type { Departure } from "../trace/departure";
import type { GivenAnswers } from "../trace/given-answers";
import type { ViewResource } from "../trace/view-resource";

/** One call of one tool, and the View that shows it. */
export interface Subject {
  tool: Tool;
  view: ViewResource;
  call: Call;
  /** Set when the arguments are ours rather than the user's or a model's. */
  madeUpArguments?: Departure;
  /** Given by the user, in which case the tool is not called. */
  result?: CallToolResult;
  /** Given by the user for the View's own calls. */
  givenAnswers?: GivenAnswers;
}
