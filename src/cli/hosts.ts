import { Command } from "commander";
import { PROFILES } from "../profiles/built-in";
import { parseProfile, type Fact, type Profile } from "../profiles/profile";
import { SPEC_TRAITS } from "../profiles/traits";
import { firstRepeated } from "../recording/lists";
import { inertLines } from "../report/terminal";
import { about, parseObject, pathFrom, readText } from "./files";
import { print } from "./output";

export const hostsCommand = new Command("hosts")
  .description("list the host profiles, or show one with its sources")
  .argument("[id]", "a built-in profile, or a .json file")
  .action(async (id?: string) => {
    const lines = id
      ? (await readProfiles([id])).flatMap(describe)
      : PROFILES.map((profile) => `${profile.id.padEnd(8)} ${profile.name}`);
    await print(`${inertLines(lines.join("\n"))}\n`);
  });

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
        : [await about(name, async () => parseProfile(parseObject(await readText(pathFrom(folder, name)))))];
    for (const profile of found) profiles.add(profile);
  }
  const repeated = firstRepeated([...profiles].map(({ id }) => id));
  if (repeated) throw new Error(`Two host profiles have the id "${repeated}".`);
  return [...profiles];
}

function describe({ id, name, facts }: Profile): string[] {
  const rows = Object.entries(SPEC_TRAITS).flatMap(([trait, fallback]) => {
    const fact: Fact | undefined = facts[trait as keyof typeof facts];
    const provenance = fact
      ? [fact.basis, fact.source, fact.date].filter(Boolean).join("; ")
      : id !== "spec" && "not established: as the spec";
    return [
      `  ${trait.padEnd(22)}${JSON.stringify(fact?.value ?? fallback)}`,
      ...(provenance ? [`  ${" ".repeat(22)}(${provenance})`] : []),
    ];
  });
  return [`${id}: ${name ?? "a profile of your own"}`, ...rows];
}
