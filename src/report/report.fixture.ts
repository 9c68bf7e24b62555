import { emptyReport } from "./report";

export const result = (rule, outcome, rest) => ({
  rule,
  tool: "show",
  host: "spec",
  level: "error",
  outcome,
  findings: [],
  ...rest,
});
export const reportWith = (results, rest) => ({ ...emptyReport(), results, ...rest });
