// A target's cases and answers, whether the config holds them or names their files.
import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ReadResourceResultSchema } from "@modelcontextprotocol/core";
import type { Case } from "../check/plan";
import type { AnswersConfig, CaseConfig, TargetConfig } from "../config/config";
import { caseFile, validated } from "../config/validate";
import { about, pathFrom, readObject } from "../files/files";
import { schemaIssue } from "../rules/schema-issue";
import type { GivenAnswers } from "../trace/given-answers";
import type { JsonObject } from "../values/json";
import { readCase, readResult } from "./inputs";

export async function readCases({ cases = [] }: TargetConfig, folder: string): Promise<Case[]> {
  const read = async (given: CaseConfig, from: string): Promise<Case> => ({
    ...(await readCase(given, from)),
    answers: await readAnswers(given.answers, from),
  });
  const all: Case[] = [];
  for (const [index, each] of cases.entries()) {
    await about(`cases[${index}]`, async () => {
      if (typeof each !== "string") return all.push(await read(each, folder));
      for (const file of await about(each, () => filesAt(pathFrom(folder, each))))
        all.push(
          await about(file, async () =>
            read(validated(caseFile, await readObject(file, "a tool's result")) as CaseConfig, dirname(file)),
          ),
        );
    });
  }
  return all;
}

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => name.endsWith(".json"));
  if (names.length === 0) throw new Error("This folder holds no case. --save-cases writes them.");
  return names.sort().map((name) => join(path, name));
}

export async function readAnswers(
  given: AnswersConfig | undefined,
  folder: string,
): Promise<GivenAnswers | undefined> {
  if (!given) return undefined;
  async function readAnswer(name: string, answer: object | string): Promise<JsonObject> {
    const path = typeof answer === "string" && pathFrom(folder, answer);
    const value = path
      ? await about(path, () => readObject(path, "a tool's result"))
      : (answer as JsonObject);
    // A name without a colon is a tool. One with a colon is a resource's URI.
    if (!name.includes(":")) return readResult(JSON.stringify(value));
    const issue = schemaIssue(ReadResourceResultSchema, value);
    if (issue)
      throw new Error(
        `This is not a resource: ${issue}. One looks like {"contents":[{"uri":"…","text":"…"}]}.`,
      );
    return value;
  }
  const entries = Object.entries(given).map(([name, answers]) =>
    about(`answers.${name}`, async () => {
      const listed = Array.isArray(answers) ? answers : [{ result: answers }];
      return [
        name,
        await Promise.all(
          listed.map(async ({ args, result }) => ({ args, result: await readAnswer(name, result) })),
        ),
      ];
    }),
  );
  return Object.fromEntries(await Promise.all(entries));
}
