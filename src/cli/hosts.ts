import { Command } from "commander";
import { PROFILES } from "../profiles/built-in";
import { disputesOf } from "../profiles/disputes";
import type { Fact, Profile } from "../profiles/profile";
import { SPEC_TRAITS } from "../profiles/traits";
import { escapeForTerminal } from "../report/terminal";
import { readProfiles } from "../setup/profiles";
import { print } from "./output";

const TRAIT_WIDTH = Math.max(...Object.keys(SPEC_TRAITS).map(({ length }) => length)) + 2;

export const hostsCommand = new Command("hosts")
  .description("list the host profiles, or show one with its sources")
  .argument("[id]", "a built-in profile, or a .json file")
  .action(async (id?: string) => {
    const lines = id
      ? (await readProfiles([id])).flatMap(describe)
      : PROFILES.map((profile) => `${profile.id.padEnd(8)} ${profile.name}`);
    await print(`${escapeForTerminal(lines.join("\n"))}\n`);
  });

function describe(profile: Profile): string[] {
  const { id, name, facts } = profile;
  const disputes = disputesOf(profile);
  const rows = Object.entries(SPEC_TRAITS).flatMap(([trait, fallback]) => {
    const fact: Fact | undefined = facts[trait as keyof typeof facts];
    const provenance = fact
      ? [fact.basis, fact.source, fact.date].filter(Boolean).join("; ")
      : id !== "spec" && "not established: as the spec";
    const dispute = disputes.find((each) => each.trait === trait);
    const alternative =
      dispute &&
      `disputed: it may be ${JSON.stringify(dispute.lenient)}; ${fact?.disputed?.source ?? "no source says"}`;
    return [
      `  ${trait.padEnd(TRAIT_WIDTH)}${JSON.stringify(fact?.value ?? fallback)}`,
      ...[provenance, alternative].flatMap((note) => (note ? `  ${" ".repeat(TRAIT_WIDTH)}(${note})` : [])),
    ];
  });
  return [`${id}: ${name ?? "a profile of your own"}`, ...rows];
}
