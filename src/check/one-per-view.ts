// Tools that share a View mostly show the same of it, so by default only one of them is mounted.
import { isReadOnly, isVisibleTo } from "../trace/tools";
import { resourceUriOf } from "../trace/view-resource";
import { groupBy } from "../values/lists";
import type { PlannedTool } from "./plan";

/** Marks each tool whose View another shows. One that the user has given anything for is never marked. */
export function onePerView(tools: PlannedTool[]): PlannedTool[] {
  const shownBy = new Map<PlannedTool, string>();
  for (const sharing of groupBy(tools, ({ tool }) => String(resourceUriOf(tool)))) {
    const [best = sharing[0]] = sharing.toSorted((one, other) => promiseOf(other) - promiseOf(one));
    for (const each of sharing) if (each !== best && !each.isChosen) shownBy.set(each, best.tool.name);
  }
  return tools.map((each) => ({ ...each, shownBy: shownBy.get(each) }));
}

/** How likely its call is to go out and to succeed. */
function promiseOf({ tool, calls, isChosen }: PlannedTool): number {
  const merits = [isChosen, isVisibleTo("model", tool), isReadOnly(tool), !calls[0]?.madeUpArguments];
  return merits.reduce((sum, merit) => sum * 2 + Number(!!merit), 0);
}
