import { parseLessonText, type Files, type Lesson } from "./lesson";
import { DEPARTURES } from "./project/departures";
import skyline from "./project/skyline.svg?raw";
import styles from "./project/trip.css?raw";

const SOURCES = import.meta.glob<string>("./lessons/*/*", { query: "?raw", import: "default", eager: true });
const FOLDERS = [...new Set(Object.keys(SOURCES).map((path) => path.split("/")[2] as string))].sort();
const SHARED = { "trip.css": styles, "skyline.svg": skyline, "departures.csv": DEPARTURES };

export const LESSONS: Lesson[] = FOLDERS.map((folder, index) => {
  const source = (name: string, from = folder): string | undefined => SOURCES[`./lessons/${from}/${name}`];
  // A file stays as the last lesson to mend it left it. Before any has, it is that of the finished app.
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
  };
});
