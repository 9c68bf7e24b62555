<script lang="ts">
  import { keymap } from "@codemirror/view";
  import { Play } from "lucide";
  import type { JsonObject } from "../../values/json";
  import Icon from "../parts/Icon.svelte";
  import Editor from "./Editor.svelte";
  import { readEdited, underlining, type Validate } from "./json-issues";
  import type { TrialCall } from "./trial-call";
  import { unplayed } from "./unplayed";

  const MAX_LISTED = 4;
  const TYPING_PAUSE_MS = 300;

  interface Props {
    label: string;
    /** Distinguishes this editor's unplayed text from that of other apps and tools. */
    id: string;
    value: object;
    validate: Validate;
    /** Whether an invalid value may still be played. */
    lenient?: boolean;
    /** The message to show when the value has no issues. */
    verdict: string;
    trialCall?: TrialCall;
    play(value: JsonObject): void;
  }

  const { label, id, value, validate, lenient, verdict, trialCall, play }: Props = $props();
  const base = $derived(JSON.stringify(value, null, 2));
  let text = $derived(unplayed.read(id, base) ?? base);
  const { parsed, issues } = $derived(readEdited(text, validate));
  const playable = $derived(parsed && (lenient || issues.length === 0));

  let trial = $state.raw<{ text: string; error?: string }>();
  const tried = $derived(trial?.text === text ? trial : undefined);

  $effect(() => {
    const [edited, given, call] = [text, parsed, trialCall];
    if (!call || !given || issues.length > 0) return;
    const timer = setTimeout(async () => {
      const error = await call(given);
      if (edited === text) trial = { text, error };
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });

  function submit(): boolean {
    if (parsed && playable) play(parsed);
    return true;
  }

  function onchange(edited: string): void {
    text = edited;
    unplayed.keep(id, base, edited);
  }

  const extensions = [
    underlining((edited) => validate(edited)),
    keymap.of([{ key: "Mod-Enter", run: submit }]),
  ];
</script>

<Editor value={text} language="json" {label} {extensions} {onchange} />
<footer>
  <div role="status">
    {#each issues.slice(0, MAX_LISTED) as { path, message }, index (index)}
      <p>
        {#if path.length > 0}<code>{path.join(".")}</code>{/if}
        {message}
      </p>
    {:else}
      {#if tried?.error !== undefined}
        <p>{tried.error}</p>
      {:else if trialCall && !tried}
        <p class="hint">Asking the tool…</p>
      {:else}
        <p class="hint">
          {tried ? "The tool accepts these arguments." : verdict} Ctrl or ⌘ with Enter plays it.
        </p>
      {/if}
    {/each}
  </div>
  <button class="button primary" disabled={!playable} onclick={submit}>
    <Icon icon={Play} size={14} />{playable && (issues.length > 0 || tried?.error)
      ? "Play anyway"
      : "Play this"}
  </button>
</footer>

<style>
  div {
    max-height: 9em;
    overflow-y: auto;
  }
  p:not(.hint) {
    margin: 0;
    white-space: pre-line;
    color: var(--bad);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  code {
    font-weight: 700;
  }
</style>
