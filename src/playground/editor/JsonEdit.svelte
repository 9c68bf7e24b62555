<script lang="ts">
  import { keymap } from "@codemirror/view";
  import { Play } from "lucide";
  import type { JsonObject } from "../../values/json";
  import Icon from "../parts/Icon.svelte";
  import Editor from "./Editor.svelte";
  import { readEdited, underlining, type Validate } from "./json-issues";
  import { unplayed } from "./unplayed";

  const MAX_LISTED = 4;

  interface Props {
    label: string;
    /** Tells this text from those of other tools. */
    id: string;
    value: object;
    validate: Validate;
    /** Whether a value that is not valid may be played all the same. */
    lenient?: boolean;
    play(value: JsonObject): void;
  }

  const { label, id, value, validate, lenient, play }: Props = $props();
  const base = $derived(JSON.stringify(value, null, 2));
  let text = $derived(unplayed.read(id, base) ?? base);
  const { parsed, issues } = $derived(readEdited(text, validate));
  const playable = $derived(parsed && (lenient || issues.length === 0));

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
      <p class="hint">Valid. Ctrl or ⌘ with Enter plays it.</p>
    {/each}
  </div>
  <button class="button primary" disabled={!playable} onclick={submit}>
    <Icon icon={Play} size={14} />{playable && issues.length > 0 ? "Play anyway" : "Play this"}
  </button>
</footer>

<style>
  p:not(.hint) {
    margin: 0;
    color: var(--bad);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  code {
    font-weight: 700;
  }
</style>
