import type { McpUiHostContext, McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import { PROFILES } from "../../profiles/built-in";
import { SPEC_PROFILE, traitsOf, type Profile } from "../../profiles/profile";
import type { Traits } from "../../profiles/traits";

/** What the user has chosen as the host. The optional fields override the profile. */
export interface HostSettings {
  profile: string;
  theme: McpUiTheme;
  locale: string;
  timeZone: string;
  refuses: boolean;
  platform?: Traits["platform"];
  safeAreaInsets?: Traits["safeAreaInsets"];
  width?: number;
  heights?: Omit<Traits["container"], "width">;
}

export function defaultSettings(): HostSettings {
  const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return { profile: SPEC_PROFILE.id, theme, locale: "en-US", timeZone: "UTC", refuses: false };
}

/** Keeps only the settings that differ from the defaults, so that an unchanged theme keeps following the system. */
export function changedSettings(host: Partial<HostSettings>): Partial<HostSettings> {
  const defaults: Record<string, unknown> = { ...defaultSettings() };
  return Object.fromEntries(
    Object.entries(host).filter(([name, value]) => value !== undefined && value !== defaults[name]),
  );
}

export function profileOf({ profile }: HostSettings): Profile {
  return PROFILES.find(({ id }) => id === profile) ?? SPEC_PROFILE;
}

export function traitsFor(settings: HostSettings): Traits {
  const traits = traitsOf(profileOf(settings));
  const { width: ownWidth, ...ownHeights } = traits.container;
  const { platform = traits.platform, safeAreaInsets = traits.safeAreaInsets } = settings;
  const container = { width: settings.width ?? ownWidth, ...(settings.heights ?? ownHeights) };
  return { ...traits, platform, safeAreaInsets, container };
}

/** The specification sets no width, so under its profile this is undefined and the View gets all the room. */
export function frameWidthOf(settings: HostSettings): number | undefined {
  return settings.width ?? profileOf(settings).facts.container?.value.width;
}

export function contextFor(settings: HostSettings): McpUiHostContext {
  const { theme, locale, timeZone } = settings;
  const { platform, safeAreaInsets } = traitsFor(settings);
  const touch = platform === "mobile";
  return { theme, locale, timeZone, platform, safeAreaInsets, deviceCapabilities: { touch, hover: !touch } };
}

/** The fields of a context that differ from an earlier one. */
export function changedFields(before: McpUiHostContext, after: McpUiHostContext): McpUiHostContext {
  return Object.fromEntries(
    Object.entries(after).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name])),
  );
}
