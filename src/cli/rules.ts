import { Command } from "commander";
import { selectRules } from "../rules/catalogue";
import { pageOf } from "../rules/pages";
import { print } from "./output";

export const rulesCommand = new Command("rules")
  .description("list the rules, or explain one")
  .argument("[id]", "a rule or a family")
  .action((id?: string) => {
    const rules = selectRules(id ? [id] : []);
    const width = Math.max(...rules.map((rule) => rule.id.length));
    const lines = rules.map((rule) => `${rule.id.padEnd(width)}  ${rule.level.padEnd(7)}  ${rule.summary}\n`);
    return print(pageOf(id ?? "") ?? lines.join(""));
  });
