import { Repository } from "../files/repository";
import type { AnnotationOptions } from "../report/github";
import type { Setup } from "../setup/setup";

/** Tells the GitHub reporter which file of the repository a finding belongs to. */
export function filesOf({ tasks, folder }: Pick<Setup, "tasks" | "folder">): AnnotationOptions["fileOf"] {
  const repository = new Repository(process.env.GITHUB_WORKSPACE ?? ".");
  return (target, place) => {
    const view = tasks.find(({ name }) => name === target)?.file;
    if (place && !(view && place.inView)) return repository.find(place, view ?? folder);
    return view && repository.pathOf(view);
  };
}
