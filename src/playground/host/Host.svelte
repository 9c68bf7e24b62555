<script lang="ts">
  import type { McpUiDisplayMode } from "@modelcontextprotocol/ext-apps/app-bridge";
  import { PROFILES } from "../../profiles/built-in";
  import Segments from "../parts/Segments.svelte";
  import { frameWidthOf, traitsFor, type HostSettings } from "../state/host-settings";
  import type { Playground } from "../state/playground.svelte";
  import Actions from "./Actions.svelte";
  import { quirksOf } from "./quirks";
  import ViewTools from "./ViewTools.svelte";

  const LOCALES = ["en-US", "en-GB", "de-DE", "fr-FR", "pt-BR", "ar-EG", "hi-IN", "ja-JP", "zh-CN"];
  const TIME_ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];
  const SIDES = ["top", "right", "bottom", "left"] as const;
  const MODES = { inline: "Inline", fullscreen: "Fullscreen", pip: "Picture in picture" };
  const HEIGHTS = { fixed: { height: 400 }, flexible: { maxHeight: 600 }, unbounded: {} };
  const PHONE = { width: 360, safeAreaInsets: { top: 59, right: 0, bottom: 34, left: 0 } };
  const OVERRIDES = ["width", "heights", "platform", "safeAreaInsets"] as const;

  const { playground }: { playground: Playground } = $props();
  const { host, timeline } = $derived(playground);
  const traits = $derived(traitsFor(host));
  const quirks = $derived(quirksOf(traits));
  const { height, maxHeight } = $derived(traits.container);
  const sizing = $derived(height ? "fixed" : maxHeight ? "flexible" : "unbounded");
  // The View can change the display mode too. That always adds an event, so reading `live.length` keeps this current.
  const mount = $derived.by(() => {
    const { displayMode = "inline", displayModes = [] } =
      (timeline.live.length > 0 && timeline.player?.session.context) || {};
    return { displayMode, displayModes };
  });

  function set(change: Partial<HostSettings>): void {
    // A new profile replays the call, and any other change shows only in the live View, so leave the snapshot.
    timeline.goLive();
    playground.setHost(change);
  }

  function setDevice(platform: HostSettings["platform"]): void {
    set({ platform, ...(platform === "mobile" ? PHONE : { width: undefined, safeAreaInsets: undefined }) });
  }

  function onvalid(use: (pixels: number) => void) {
    return ({ currentTarget: field }: { currentTarget: HTMLInputElement }) =>
      field.reportValidity() && use(field.valueAsNumber);
  }
</script>

<fieldset class="panel" aria-label="Host" disabled={playground.checking}>
  <section>
    <label>
      <span>Profile</span>
      <select class="button" bind:value={() => host.profile, (profile) => set({ profile })}>
        {#each PROFILES as { id, name } (id)}<option value={id}>{name ?? id}</option>{/each}
      </select>
    </label>
    {#if host.profile !== "spec"}
      <p class="hint">
        A model of this host, from public sources.{quirks.length > 0 ? ` It ${quirks.join(", ")}.` : ""}
      </p>
    {/if}
    <!--
      This hint is always shown. If it appeared when a field lost focus, it would move the next control from under the
      pointer.
    -->
    <p class="hint">
      A size or device that you set applies to every profile.
      <button
        class="link"
        disabled={OVERRIDES.every((name) => host[name] === undefined)}
        onclick={() => set(Object.fromEntries(OVERRIDES.map((name) => [name, undefined])))}
      >
        Use the profile's own
      </button>
    </p>
  </section>
  <Actions {playground} />
  <section>
    <h2>Container</h2>
    <div class="line">
      <span>Height</span>
      <Segments
        label="Height"
        options={{ fixed: "Fixed", flexible: "Flexible", unbounded: "Unbounded" }}
        bind:value={() => sizing, (kind) => set({ heights: HEIGHTS[kind] })}
      />
      {#if sizing !== "unbounded"}
        <input
          class="field"
          type="number"
          min="1"
          required
          aria-label={height ? "Height in pixels" : "Greatest height in pixels"}
          value={height ?? maxHeight}
          onchange={onvalid((pixels) =>
            set({ heights: height ? { height: pixels } : { maxHeight: pixels } }),
          )}
        />
      {/if}
    </div>
    <label>
      <span>Width</span>
      <input
        class="field"
        type="number"
        min="1"
        placeholder="fill"
        value={frameWidthOf(host)}
        onchange={onvalid((width) => set({ width: width || undefined }))}
      />
      <small class="hint">or drag the View's corner</small>
    </label>
    <div class="line">
      <span>Display</span>
      <Segments
        label="Display mode"
        options={MODES}
        unavailable={(Object.keys(MODES) as McpUiDisplayMode[]).filter(
          (mode) => !mount.displayModes.includes(mode),
        )}
        bind:value={
          () => mount.displayMode,
          (mode) => (timeline.goLive(), timeline.player?.session.context.setDisplayMode(mode))
        }
      />
    </div>
  </section>
  <section>
    <h2>Context</h2>
    <div class="line">
      <span>Theme</span>
      <Segments
        label="Theme"
        options={{ light: "Light", dark: "Dark" }}
        bind:value={() => host.theme, (theme) => set({ theme })}
      />
    </div>
    <label>
      <span>Locale</span>
      <select class="button" bind:value={() => host.locale, (locale) => set({ locale })}>
        {#each new Set([...LOCALES, navigator.language, host.locale]) as locale (locale)}<option>
            {locale}
          </option>{/each}
      </select>
    </label>
    <label>
      <span>Time zone</span>
      <select class="button" bind:value={() => host.timeZone, (timeZone) => set({ timeZone })}>
        {#each new Set([...TIME_ZONES, host.timeZone]) as zone (zone)}<option>{zone}</option>{/each}
      </select>
    </label>
    <div class="line">
      <span>Device</span>
      <Segments
        label="Device"
        options={{ web: "Web", desktop: "Desktop", mobile: "Phone" }}
        bind:value={() => traits.platform, setDevice}
      />
    </div>
    <div class="line">
      <span>Safe area</span>
      {#each SIDES as side (side)}
        <input
          class="field inset"
          type="number"
          min="0"
          required
          title={side}
          aria-label="Safe area, {side}"
          value={traits.safeAreaInsets[side]}
          onchange={onvalid((pixels) =>
            set({ safeAreaInsets: { ...traits.safeAreaInsets, [side]: pixels } }),
          )}
        />
      {/each}
    </div>
  </section>
  <ViewTools {timeline} />
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  label,
  .line {
    display: flex;
    align-items: center;
    gap: 6px;
    font-size: 13px;

    > span {
      flex: 0 0 68px;
      color: var(--muted);
    }
  }
  select {
    flex: 0 1 auto;
  }
  input {
    width: 76px;
    padding: 0 2px 0 8px;
  }
  .inset {
    width: 58px;
  }
</style>
