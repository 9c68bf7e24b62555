import type { Reach } from "../scenarios/scenario";
import { missing, standIn, type Departure } from "../trace/departure";
import type { GivenAnswers } from "../trace/given-answers";
import type { Recorder } from "../trace/recorder";
import { excerpt } from "../values/excerpt";
import type { WriteMatch, Writes } from "./writes";

const MAX_EXPLORING_READS = 20;

/** Asks the user whether a tool may be called, or a request such as `POST https://example.com` sent. */
export interface Consent {
  (name: string): Promise<boolean>;
  /** Tells the user how to give consent, if that is not done with the command's options. */
  advice?: string;
}

/** Describes who wants to send something through the gate. */
export interface Caller {
  role: "model" | "app";
  reach: Reach;
  recorder: Recorder;
  /**
   * The keys of calls whose answers may be replayed to this caller, whatever its reach. Permitted calls are
   * added.
   */
  replayable: Set<string>;
  /** Answers that the user gave, which are used in place of the server's. */
  given?: GivenAnswers;
  /** This mount's writes. Set only in a check. */
  writes?: Writes;
  /**
   * Set once the explorer acts. It holds the texts typed, and the keys of the reads triggered in this View.
   */
  exploring?: { typed: string[]; reads: Set<string> };
}

/** A tool call, a request or a message on a socket, which a caller wants to send. */
export interface Attempt {
  /** The attempt's whole content, which identifies it. It may hold a secret, so it is never recorded. */
  key: string;
  /** How the attempt is named in the Trace. */
  description: string;
  /**
   * Set if the attempt may have side effects. Consent is asked for `name`, and `place` is the tool or
   * address.
   */
  write?: { name: string; place: string };
}

export type Permission = { refusal: string } | ({ refusal?: undefined } & Omit<WriteMatch, "loose">);

/** Decides what may leave a mount. */
export class Permissions {
  /** The names for which consent was needed and not given. */
  readonly unconsented = new Set<string>();
  readonly #askConsent: Consent;
  readonly #consents = new Map<string, Promise<boolean>>();
  readonly #replays: boolean;

  constructor(consent: Consent, { replays }: { replays: boolean }) {
    this.#askConsent = consent;
    this.#replays = replays;
  }

  /**
   * Decides on an attempt. If permitted, it gets the key under which it is sent, or its earlier answer
   * replayed.
   */
  async of({ key: ownKey, description, write }: Attempt, caller: Caller): Promise<Permission> {
    const { reach, recorder, replayable, writes } = caller;
    const consented = write && reach === "consented" && (await this.consent(write.name));
    const match = write && writes?.matchOf(write.place, ownKey, !!consented);
    const { key = ownKey, adapt = (answer: string): string => answer } = match ?? {};

    const departure =
      !replayable.has(key) && !consented && this.#refusal({ key, description, write }, caller);
    if (departure) {
      recorder.record(departure);
      return { refusal: departure.text };
    }

    if (write && !match) writes?.add(write.place, key);
    if (match?.loose) {
      const text = `A write goes out only once, so ${excerpt(description)} got the answer that an earlier mount got for other data.`;
      recorder.record(standIn("answers", text));
    }
    // Without replay a write is sent each time, and so must be permitted each time.
    if (!write || this.#replays) replayable.add(key);
    return { key, adapt };
  }

  /** Returns the reason to refuse an attempt that has no consent, or `undefined` if it may be sent anyway. */
  #refusal({ key, description, write }: Attempt, { role, reach, exploring }: Caller): Departure | undefined {
    const withheld = (reason: string): Departure =>
      standIn("answers", `Viewlab withheld ${excerpt(description)}, since ${reason}`);
    if (write && reach === "consented") {
      this.unconsented.add(write.name);
      const { advice = "Allow it with --allow-calls or --allow-call." } = this.#askConsent;
      const text = `"${write.name}" may have side effects and was not called. ${advice}`;
      return missing(role === "model" ? "result" : "answers", text);
    }
    if (write && exploring)
      return withheld(
        `it may change something. If it does not, mark it readOnlyHint. Otherwise give a case these steps, and consent to "${write.name}".`,
      );
    if (write || reach === "nothing")
      return withheld(
        "the View does not ask for that in a plain call. If it is a tool that changes nothing, mark it readOnlyHint.",
      );
    if (!exploring) return undefined;

    if (exploring.typed.some((text) => holds(key, text)))
      return withheld(
        "it holds text that Viewlab made up. To go on, give a case these steps with a real value.",
      );
    if (exploring.reads.size >= MAX_EXPLORING_READS && !exploring.reads.has(key))
      return withheld(
        `exploring a View makes at most ${MAX_EXPLORING_READS} calls. To go on, give a case these steps.`,
      );
    exploring.reads.add(key);
    return undefined;
  }

  /** The user is asked once for each name. */
  consent(name: string): Promise<boolean> {
    const decision = this.#consents.get(name) ?? this.#askConsent(name);
    this.#consents.set(name, decision);
    return decision;
  }
}

/**
 * Whether a call contains a typed text. The text's last word is enough, in any letter case, or URL-encoded.
 */
function holds(key: string, typed: string): boolean {
  const word = typed.split(" ").at(-1) ?? typed;
  const tokens = [word, encodeURIComponent(word)].map((form) => form.replace(/\W/g, "\\$&"));
  // A number must stand alone, or it would match part of a port or an id.
  return new RegExp(/^\d+$/.test(word) ? `(?<![\\w.])${word}(?![\\w.])` : tokens.join("|"), "i").test(key);
}
