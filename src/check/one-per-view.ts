// Tools that share a View mostly exercise the same parts of it, so by default only one of them is mounted.
import { isReadOnly, isVisibleTo } from "../trace/tools";
import { resourceUriOf } from "../trace/view-resource";
import { groupBy } from "../values/lists";
import type { PlannedTool } from "./plan";

/**
 * Sets `shownBy` on each tool whose View is checked with another tool. Tools that the user chose are left
 * alone.
 */
export function onePerView(tools: PlannedTool[]): PlannedTool[] {
  const shownBy = new Map<PlannedTool, string>();
  for (const sharing of groupBy(tools, ({ tool }) => String(resourceUriOf(tool)))) {
    const [best = sharing[0]] = sharing.toSorted((one, other) => rankOf(other) - rankOf(one));
    for (const each of sharing) if (each !== best && !each.isChosen) shownBy.set(each, best.tool.name);
  }
  return tools.map((each) => ({ ...each, shownBy: shownBy.get(each) }));
}

/** Ranks a tool by how likely its call is to be sent and to succeed. */
function rankOf({ tool, calls, isChosen }: PlannedTool): number {
  const merits = [isChosen, isVisibleTo("model", tool), isReadOnly(tool), !calls[0]?.madeUpArguments];
  return merits.reduce((sum, merit) => sum * 2 + Number(!!merit), 0);
}
