import { about, pathFrom, readObject } from "../files/files";
import { PROFILES } from "../profiles/built-in";
import { parseProfile, type Profile } from "../profiles/profile";
import { firstRepeated } from "../values/lists";

/** Each name is a built-in profile, `all` of them, or a file. */
export async function readProfiles(names: string[], folder = "."): Promise<Profile[]> {
  const profiles = new Set<Profile>();
  for (const name of names) {
    const builtIn = PROFILES.filter(({ id }) => name === id || name === "all");
    if (builtIn.length === 0 && !/\.json$/i.test(name)) {
      throw new Error(
        `There is no host "${name}". Name a .json file, or: all, ${PROFILES.map(({ id }) => id).join(", ")}.`,
      );
    }
    const found =
      builtIn.length > 0
        ? builtIn
        : [await about(name, async () => parseProfile(await readObject(pathFrom(folder, name))))];
    for (const profile of found) profiles.add(profile);
  }
  const repeated = firstRepeated([...profiles].map(({ id }) => id));
  if (repeated) throw new Error(`Two host profiles have the id "${repeated}".`);
  return [...profiles];
}
