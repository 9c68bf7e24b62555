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
  /** Set when Viewlab made up the arguments, and they came from neither the user nor a model. */
  madeUpArguments?: Departure;
  /** A result that the user gave. The tool is then not called. */
  result?: CallToolResult;
  /** Answers that the user gave for the View's own calls. */
  givenAnswers?: GivenAnswers;
}
