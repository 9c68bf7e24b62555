import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { OAuthClientInformationSchema, OAuthTokensSchema } from "@modelcontextprotocol/core";
import * as z from "zod";
import { about, readText, writeAtomically } from "../files/files";
import { settingsFolder } from "../files/settings-folder";
import type { SignIn, SignInStore } from "../oauth/signed-in";
import { dig, tryParse } from "../values/json";

const VERSION = 1;
const schema = z.looseObject({
  version: z.literal(VERSION),
  authorizationServer: z.url(),
  client: OAuthClientInformationSchema.loose(),
  tokens: OAuthTokensSchema,
});

/**
 * Waits for up to 30 s. That is longer than a token renewal may take, and than a dead process's lock lasts.
 */
const LOCK_RETRIES = { retries: 600, factor: 1, minTimeout: 50 };

/** One server's sign-in, in a file outside the project that only the user can read. */
export class SignInFile implements SignInStore {
  readonly path: string;
  readonly #server: URL;

  constructor(server: URL) {
    const folder = process.env.VIEWLAB_SIGN_IN_DIR || join(settingsFolder(), "viewlab", "sign-ins");
    // The whole address counts, since one host may serve many servers. Its query may be a key, so it is hashed.
    const name = createHash("sha256").update(server.origin + server.pathname + server.search);
    this.path = join(folder, `${name.digest("hex")}.json`);
    this.#server = server;
  }

  async read(): Promise<SignIn | undefined> {
    if (!existsSync(this.path)) return undefined;
    return about(`Your sign-in in ${this.path}`, async () => {
      // A parser's own errors would quote the tokens.
      const stored = tryParse(await readText(this.path));
      if (Number(dig(stored, "version")) > VERSION) throw new Error("A newer Viewlab wrote it.");
      if (!schema.safeParse(stored).success) throw new Error("It is damaged.");
      return stored as SignIn;
    });
  }

  async write(signIn: SignIn): Promise<void> {
    const { origin, pathname } = this.#server;
    await this.#makeFolder();
    const stored = { version: VERSION, server: origin + pathname, ...signIn };
    await writeAtomically(this.path, `${JSON.stringify(stored, null, 2)}\n`, 0o600);
  }

  /** Returns whether there was a sign-in to remove. */
  async remove(): Promise<boolean> {
    if (!existsSync(this.path)) return false;
    await this.exclusively(() => about(this.path, () => rm(this.path, { force: true })));
    return true;
  }

  async exclusively<Value>(work: () => Promise<Value>): Promise<Value> {
    // Imported on demand, since the library hooks into the process's exit, and most runs do not need it.
    const { lock } = (await import("proper-lockfile")).default;
    await this.#makeFolder();
    // A lock is lost if the machine sleeps. By default that would end the process before it saves the new tokens.
    const options = { realpath: false, retries: LOCK_RETRIES, onCompromised() {} };
    const release = await about(this.path, () => lock(this.path, options));
    try {
      return await work();
    } finally {
      await release().catch(() => {});
    }
  }

  async #makeFolder(): Promise<void> {
    const folder = dirname(this.path);
    await about(folder, () => mkdir(folder, { recursive: true, mode: 0o700 }));
  }
}
