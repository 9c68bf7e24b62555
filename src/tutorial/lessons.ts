import { parseLessonText, type Files, type Lesson } from "./lesson";
import { DEPARTURES } from "./project/departures";
import skyline from "./project/skyline.svg?raw";
import styles from "./project/trip.css?raw";
import type { Task } from "./task";
import { ruleFor } from "./task-rule";

const SOURCES = import.meta.glob<string>("./lessons/*/{index,before,after}.*", {
  query: "?raw",
  import: "default",
  eager: true,
});
const TASKS = import.meta.glob<Task[]>("./lessons/*/tasks.ts", { import: "tasks", eager: true });
const FOLDERS = [...new Set(Object.keys(SOURCES).map((path) => path.split("/")[2] as string))].sort();
const SHARED = { "trip.css": styles, "skyline.svg": skyline, "departures.csv": DEPARTURES };
const TASKS_BY_LESSON = FOLDERS.map((folder, index) =>
  (TASKS[`./lessons/${folder}/tasks.ts`] ?? []).map((task, place) =>
    ruleFor(`task/${index + 1}.${place + 1}`, task),
  ),
);

export const LESSONS: Lesson[] = FOLDERS.map((folder, index) => {
  const source = (name: string, from = folder): string | undefined => SOURCES[`./lessons/${from}/${name}`];
  // Without a `before` file, a lesson starts from the solution of the last earlier lesson that changed that file. If
  // there is none, it starts from the finished app's version.
  const start = (extension: string): string =>
    source(`before.${extension}`) ??
    ([...FOLDERS.slice(index), ...FOLDERS.slice(0, index)]
      .map((other) => source(`after.${extension}`, other))
      .findLast(Boolean) as string);

  const own = { "view.html": start("html"), "server.json": start("json") };
  const named = Object.entries(SHARED).filter(([name]) => Object.values(own).join().includes(name));
  const files: Files = { ...own, ...Object.fromEntries(named) };
  return {
    ...parseLessonText(source("index.md") ?? ""),
    number: index + 1,
    slug: folder.replace(/^\d+-/, ""),
    files,
    focus: source("after.json") ? "server.json" : "view.html",
    solution: source("after.json") ?? source("after.html"),
    tasks: TASKS_BY_LESSON[index] ?? [],
    earlierTasks: TASKS_BY_LESSON.slice(0, index).flat(),
  };
});
