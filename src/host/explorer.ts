// Acts on whatever a View offers, screen by screen, for as long as one mount can reach anything new.
import type { AvailableAction, Survey } from "../probe/link";
import type { Action } from "../trace/action";
import { ancestryOf, MAX_ACTIONS, MAX_DEPTH, openLeads, pathTo } from "../trace/exploration";
import type { Exploration, Lead } from "../trace/explored";

const MAX_SCREENS = 40;
/** A button is used again while that changes the text, as Next does, but no more often than this. */
const MAX_REPEATS = 2;
const MAX_DETOUR = MAX_DEPTH + 2;
const ESCAPE: Action = { do: "press", value: "Escape" };

/** What the explorer needs of a mount. */
export interface Hands {
  survey(): Promise<Survey>;
  /** Does the last action of the path, and waits. Gives the reason if Viewlab could not let the View go on. */
  act(path: Action[], types?: boolean): Promise<string | undefined>;
  recordScreen(): Promise<void>;
}

export const UNEXPLORED: Exploration = { leads: {}, features: [], screens: 1, actions: 0, alike: 0 };

export class Explorer {
  readonly exploration: Exploration;
  readonly #hands: Hands;
  /** Leads that are passed over. */
  readonly #skipped: Set<string>;
  /** By the key of a control or a feature: the actions that have made it appear, and those that would undo its going. */
  readonly #waysTo = new Map<string, AvailableAction[]>();
  #survey!: Survey;
  #present = new Set<string>();

  constructor(hands: Hands, { from = UNEXPLORED, skip = [] }: { from?: Exploration; skip?: string[] }) {
    this.#hands = hands;
    this.exploration = structuredClone(from);
    this.#skipped = new Set(skip);
  }

  async explore(): Promise<void> {
    await this.#look();
    this.#adoptFeatures();
    this.#adoptLeads();
    const unreachable = new Set<string>();
    while (this.exploration.actions < MAX_ACTIONS) {
      const { leads } = this.exploration;
      const depthOf = (key: string): number => ancestryOf(leads, key).length;
      const open = openLeads(this.exploration).toSorted((one, other) => depthOf(one) - depthOf(other));
      // Breadth first, but what is at hand comes before what takes a detour.
      const atHand = open.find((key) => this.#isAtHand(key));
      const wanted = atHand ?? open.find((key) => !unreachable.has(key));
      if (wanted === undefined) return;
      if (atHand !== undefined) await this.#follow(atHand);
      else if (await this.#reach(wanted)) await this.#follow(wanted);
      // Those that came with it have most likely gone with it.
      else for (const key of open) if (leads[key]?.parent === leads[wanted]?.parent) unreachable.add(key);
    }
  }

  #isAtHand(key: string): boolean {
    return this.#present.has(this.exploration.leads[key]?.feature ?? key);
  }

  /** As it is on the screen now, since a label may count something. */
  #offerFor(key: string): AvailableAction {
    const { action } = this.exploration.leads[key] as Lead;
    return this.#survey.offers.find((offer) => offer.key === key) ?? { key, action };
  }

  async #follow(key: string): Promise<void> {
    const lead = this.exploration.leads[key] as Lead;
    // A button acts on its form as a user would leave it.
    const unfilled = lead.fields?.find(
      (field) =>
        this.exploration.leads[field]?.outcome === undefined &&
        this.#present.has(field) &&
        !this.#skipped.has(field),
    );
    if (unfilled !== undefined && this.exploration.leads[unfilled]) return this.#follow(unfilled);

    // Before the action, so that one which ends the mount is not tried again in the next.
    lead.outcome = "changed";
    const offer = this.#offerFor(key);
    const path = pathTo(this.exploration, key);
    let change = await this.#do(offer, path);
    if (change === "none") lead.outcome = "idle";
    const repeatable = (): boolean => offer.action.do === "click" && this.#present.has(key) && !lead.deadEnd;
    for (let count = 0; count < MAX_REPEATS && change === "text" && repeatable(); count++) {
      path.push(this.#offerFor(key).action);
      change = await this.#do(this.#offerFor(key), [...path]);
    }
  }

  /** Takes detours until a lead is at hand, and says whether it is. */
  async #reach(key: string): Promise<boolean> {
    const { leads } = this.exploration;
    const taken = new Set<string>();
    // From the lead itself up to the first screen: whichever of them can be brought back first.
    const wanted = ancestryOf(leads, key).toReversed();
    while (!this.#isAtHand(key) && taken.size < MAX_DETOUR && this.exploration.actions < MAX_ACTIONS) {
      const ways = wanted.flatMap((each) => [
        ...(each !== key && this.#isAtHand(each) ? [this.#offerFor(each)] : []),
        ...(this.#isAtHand(each) ? [] : (this.#waysTo.get(leads[each]?.feature ?? each) ?? [])).filter(
          (way) => this.#isAtHand(way.key),
        ),
      ]);
      const escape = this.#survey.takesEscape ? [{ key: "escape", action: ESCAPE }] : [];
      const way = [...ways, ...escape].find(({ action }) => !taken.has(JSON.stringify(action)));
      if (!way) return false;
      taken.add(JSON.stringify(way.action));
      await this.#do(way, [...pathTo(this.exploration, way.key).slice(0, -1), way.action]);
    }
    return this.#isAtHand(key);
  }

  async #do(offer: AvailableAction, path: Action[]): Promise<"none" | "text" | "structure"> {
    const [before, wasPresent] = [this.#survey, this.#present];
    const lead = this.exploration.leads[offer.key];
    this.exploration.actions++;
    const deadEnd = await this.#hands.act([...path.slice(0, -1), offer.action], offer.types);
    await this.#look();
    const came = [...this.#present].filter((key) => !wasPresent.has(key));
    const went = [...wasPresent].filter((key) => !this.#present.has(key));
    const feature = this.#adoptFeatures();

    if (deadEnd !== undefined) {
      if (lead) lead.deadEnd = deadEnd;
      // What an invented answer has brought up is no part of the app as users meet it.
      for (const key of came) if (!this.exploration.leads[key]) this.#skipped.add(key);
    } else {
      for (const key of came) this.#addWay(key, offer);
      // A click is undone, if at all, by another.
      for (const key of went) this.#addWay(key, { key: offer.key, action: offer.undo ?? offer.action });
      this.#adoptLeads(lead && offer.key);
      if (feature !== undefined && lead) await this.#arrive(feature, offer);
    }
    if (came.length + went.length > 0) return "structure";
    return before.content === this.#survey.content ? "none" : "text";
  }

  async #arrive(feature: string, { key, action }: AvailableAction): Promise<void> {
    if (this.exploration.screens >= MAX_SCREENS) return;
    this.exploration.screens++;
    await this.#hands.recordScreen();
    // Both may do something else on each screen: the button that led here, as in a wizard, and Escape.
    const isStill = this.#survey.offers.some(
      (offer) => offer.action.on === action.on && offer.action.do === "click",
    );
    if (action.do === "click" && isStill) this.#add(`${feature}-again`, { action, parent: key, feature });
    if (this.#survey.takesEscape) this.#add(`${feature}-escape`, { action: ESCAPE, parent: key, feature });
  }

  async #look(): Promise<void> {
    this.#survey = await this.#hands.survey();
    this.#present = new Set([...this.#survey.features, ...this.#survey.offers.map(({ key }) => key)]);
    this.exploration.alike = Math.max(this.exploration.alike, this.#survey.alike);
  }

  /** Gives one that is new, if any is. */
  #adoptFeatures(): string | undefined {
    const known = new Set(this.exploration.features);
    const added = this.#survey.features.filter((feature) => !known.has(feature));
    this.exploration.features.push(...added);
    return added.at(-1);
  }

  #adoptLeads(parent?: string): void {
    for (const { key, action, fields } of this.#survey.offers) this.#add(key, { action, parent, fields });
  }

  #add(key: string, lead: Lead): void {
    const { leads } = this.exploration;
    if (this.#skipped.has(key) || leads[key]) return;
    if (ancestryOf(leads, lead.parent).length < MAX_DEPTH) leads[key] = lead;
    else if (!lead.feature) this.exploration.deepest ??= lead.parent;
  }

  #addWay(key: string, way: AvailableAction): void {
    this.#waysTo.set(key, [way, ...(this.#waysTo.get(key) ?? [])]);
  }
}
