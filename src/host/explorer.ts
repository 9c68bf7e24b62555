// Uses each control that a View offers, screen by screen, until this mount can reach nothing new.
import type { AvailableAction, Survey } from "../probe/link";
import type { Action } from "../trace/action";
import { ancestryOf, MAX_ACTIONS, MAX_DEPTH, openLeads, pathTo } from "../trace/exploration";
import type { Exploration, Lead } from "../trace/explored";

const MAX_SCREENS = 40;
/** A button that changes only text, as Next does, is clicked again up to this many times. */
const MAX_REPEATS = 2;
const MAX_DETOUR = MAX_DEPTH + 2;
const ESCAPE: Action = { do: "press", value: "Escape" };

/** What the explorer needs of a mount. */
export interface MountControls {
  survey(): Promise<Survey>;
  /**
   * Performs the last action of the path and waits. Returns the reason if Viewlab kept the View from going
   * on.
   */
  act(path: Action[], types?: boolean): Promise<string | undefined>;
  recordScreen(): Promise<void>;
}

export const UNEXPLORED: Exploration = { leads: {}, features: [], screens: 1, actions: 0, alike: 0 };

export class Explorer {
  readonly exploration: Exploration;
  readonly #mount: MountControls;
  /** The keys of leads that are not to be followed. */
  readonly #skipped: Set<string>;
  /**
   * For the key of each control or feature, the actions that may bring it back: those that made it appear,
   * and the reverse of those that made it disappear.
   */
  readonly #waysTo = new Map<string, AvailableAction[]>();
  #survey!: Survey;
  #present = new Set<string>();

  constructor(
    mount: MountControls,
    { from = UNEXPLORED, skip = [] }: { from?: Exploration; skip?: string[] },
  ) {
    this.#mount = mount;
    this.exploration = structuredClone(from);
    this.#skipped = new Set(skip);
  }

  async explore(): Promise<void> {
    await this.#surveyScreen();
    this.#adoptFeatures();
    this.#adoptLeads();
    const unreachable = new Set<string>();
    while (this.exploration.actions < MAX_ACTIONS) {
      const { leads } = this.exploration;
      const depthOf = (key: string): number => ancestryOf(leads, key).length;
      const open = openLeads(this.exploration).toSorted((one, other) => depthOf(one) - depthOf(other));
      // The order is breadth first, except that leads on the current screen come before those that need a
      // detour.
      const onScreen = open.find((key) => this.#isOnScreen(key));
      const wanted = onScreen ?? open.find((key) => !unreachable.has(key));
      if (wanted === undefined) return;
      if (onScreen !== undefined) await this.#follow(onScreen);
      else if (await this.#reach(wanted)) await this.#follow(wanted);
      // Leads that appeared together with the unreachable one have most likely disappeared with it too.
      else for (const key of open) if (leads[key]?.parent === leads[wanted]?.parent) unreachable.add(key);
    }
  }

  #isOnScreen(key: string): boolean {
    return this.#present.has(this.exploration.leads[key]?.feature ?? key);
  }

  /**
   * Prefers the action as the current screen offers it, since a label can change, for example if it has a
   * count.
   */
  #offerFor(key: string): AvailableAction {
    const { action } = this.exploration.leads[key] as Lead;
    return this.#survey.offers.find((offer) => offer.key === key) ?? { key, action };
  }

  async #follow(key: string): Promise<void> {
    const lead = this.exploration.leads[key] as Lead;
    // Fill in a form's fields before pressing its button, as a user would.
    const unfilled = lead.fields?.find(
      (field) =>
        this.exploration.leads[field]?.outcome === undefined &&
        this.#present.has(field) &&
        !this.#skipped.has(field),
    );
    if (unfilled !== undefined && this.exploration.leads[unfilled]) return this.#follow(unfilled);

    // Set before acting, so that an action which ends the mount is not tried again in the next mount.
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

  /** Takes detours until the lead is on the screen. Returns whether that succeeded. */
  async #reach(key: string): Promise<boolean> {
    const { leads } = this.exploration;
    const taken = new Set<string>();
    // Try to bring back the lead itself, or else its nearest ancestor that can be brought back.
    const wanted = ancestryOf(leads, key).toReversed();
    while (!this.#isOnScreen(key) && taken.size < MAX_DETOUR && this.exploration.actions < MAX_ACTIONS) {
      const ways = wanted.flatMap((each) => [
        ...(each !== key && this.#isOnScreen(each) ? [this.#offerFor(each)] : []),
        ...(this.#isOnScreen(each) ? [] : (this.#waysTo.get(leads[each]?.feature ?? each) ?? [])).filter(
          (way) => this.#isOnScreen(way.key),
        ),
      ]);
      const escape = this.#survey.takesEscape ? [{ key: "escape", action: ESCAPE }] : [];
      const way = [...ways, ...escape].find(({ action }) => !taken.has(JSON.stringify(action)));
      if (!way) return false;
      taken.add(JSON.stringify(way.action));
      await this.#do(way, [...pathTo(this.exploration, way.key).slice(0, -1), way.action]);
    }
    return this.#isOnScreen(key);
  }

  async #do(offer: AvailableAction, path: Action[]): Promise<"none" | "text" | "structure"> {
    const [before, wasPresent] = [this.#survey, this.#present];
    const lead = this.exploration.leads[offer.key];
    this.exploration.actions++;
    const deadEnd = await this.#mount.act([...path.slice(0, -1), offer.action], offer.types);
    await this.#surveyScreen();
    const came = [...this.#present].filter((key) => !wasPresent.has(key));
    const went = [...wasPresent].filter((key) => !this.#present.has(key));
    const feature = this.#adoptFeatures();

    if (deadEnd !== undefined) {
      if (lead) lead.deadEnd = deadEnd;
      // Skip controls that appeared after a made-up answer, since real users would not see them.
      for (const key of came) if (!this.exploration.leads[key]) this.#skipped.add(key);
    } else {
      for (const key of came) this.#addWay(key, offer);
      // An action with no known reverse, such as a click, may be undone by repeating it.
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
    await this.#mount.recordScreen();
    // Two actions may do something different on each screen, so they are tried again here: the button that
    // led to this screen (such as a wizard's Next), and Escape.
    const isStillOffered = this.#survey.offers.some(
      (offer) => offer.action.on === action.on && offer.action.do === "click",
    );
    if (action.do === "click" && isStillOffered)
      this.#add(`${feature}-again`, { action, parent: key, feature });
    if (this.#survey.takesEscape) this.#add(`${feature}-escape`, { action: ESCAPE, parent: key, feature });
  }

  async #surveyScreen(): Promise<void> {
    this.#survey = await this.#mount.survey();
    this.#present = new Set([...this.#survey.features, ...this.#survey.offers.map(({ key }) => key)]);
    this.exploration.alike = Math.max(this.exploration.alike, this.#survey.alike);
  }

  /** Adds the current screen's features to the known ones. Returns a new feature, if there is any. */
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
