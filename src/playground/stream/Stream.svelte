<script lang="ts">
  import { Healer } from "../../recording/heal";
  import { healingMarks } from "../../recording/healing-marks";
  import { countUpTo, lastUpTo } from "../../trace/outline";
  import type { MessageEvent } from "../../trace/queries";
  import { excerpt } from "../../values/excerpt";
  import { dig } from "../../values/json";
  import { counted } from "../parts/format";
  import JsonTree from "../parts/JsonTree.svelte";
  import type { Playground } from "../state/playground.svelte";
  import { changesBetween, type Change } from "./changes";

  const SHOWN_DELTAS = { before: 24, after: 8 };
  const SHOWN_CHARACTERS = 600;
  const SHOWN_CHANGES = 12;
  const SIGNS = { added: "+", grew: "+=", changed: "=", removed: "−" };

  const { playground }: { playground: Playground } = $props();
  const { timeline } = $derived(playground);
  const { cursor } = $derived(timeline);
  const { outline, at, written } = $derived(cursor);
  const reached = $derived(countUpTo(outline.written, at));
  const deltas = $derived(
    outline.written
      .slice(Math.max(0, reached - SHOWN_DELTAS.before), reached + SHOWN_DELTAS.after)
      .flatMap(({ index }) => {
        const event = outline.events[index];
        return event?.kind === "delta" ? event : [];
      }),
  );
  const text = $derived(written.text);
  const marks = $derived(healingMarks(text));
  const partials = $derived(outline.sent("ui/notifications/tool-input-partial"));
  // A delta is shown with the partial that it led to.
  const sent = $derived(countUpTo(partials, outline.events[at]?.kind === "delta" ? at + 1 : at));
  let healed = $state.raw<{ value: unknown; changes: Change[] }>();

  async function heal(json: string): Promise<unknown> {
    const healer = new Healer();
    await healer.push(json);
    return healer.current;
  }

  function argumentsOf(partial: MessageEvent | undefined): unknown {
    if (!partial?.elided) return dig(partial?.message, "params", "arguments") ?? {};
    return heal(outline.text.slice(0, lastUpTo(outline.written, partial.index)?.characters));
  }

  $effect(() => {
    let current = true;
    // If the host has sent no partials, heal the text to show what they would have been.
    const pair =
      sent > 0
        ? [argumentsOf(partials[sent - 2]), argumentsOf(partials[sent - 1])]
        : [heal(text.slice(0, outline.written[reached - 2]?.characters ?? 0)), heal(text)];
    void Promise.all(pair).then(
      ([before, value]) => current && (healed = { value, changes: changesBetween(before, value) }),
    );
    return () => (current = false);
  });
</script>

{#if reached + sent === 0}
  <p class="empty">Up to this moment the model has streamed nothing.</p>
{:else}
  <div class="panel" role="region" aria-label="Stream">
    {#if reached > 0}
      <section>
        <h2>Raw deltas <small>{counted(written.deltas, "delta")} so far</small></h2>
        <div class="deltas">
          {#each deltas as { index, text } (index)}
            <button
              class={{ later: index > at }}
              aria-current={index === outline.written[reached - 1]?.index}
              aria-label="Delta {excerpt(JSON.stringify(text), 40)}"
              onclick={() => timeline.select(index)}
            >
              {excerpt(text, 40).replaceAll("\n", "↵")}
            </button>
          {/each}
        </div>
      </section>
      <section>
        <h2>
          Accumulated text
          <small><del>held back</del> <ins>added by the healer</ins></small>
        </h2>
        <pre class="well">{marks.kept.length > SHOWN_CHARACTERS ? "…" : ""}{marks.kept.slice(
            -SHOWN_CHARACTERS,
          )}<del>{excerpt(marks.withheld, SHOWN_CHARACTERS)}</del><ins>{marks.added}</ins></pre>
      </section>
    {/if}
    {#if healed}
      <section>
        <h2>Since the previous partial</h2>
        <ul>
          {#each healed.changes.slice(0, SHOWN_CHANGES) as { path, kind, value }, index (index)}
            <li>
              <code>
                {excerpt(path)}
                {SIGNS[kind]}
                {#if kind !== "removed"}<ins>{excerpt(JSON.stringify(value), 200)}</ins>{/if}
              </code>
            </li>
          {:else}
            <li class="hint">Nothing has changed: the new text is not yet a value.</li>
          {/each}
        </ul>
      </section>
      <section>
        <h2>
          Healed value <small>
            {sent > 0 ? `partial ${sent}, as the View got it` : "not sent to the View"}
          </small>
        </h2>
        <JsonTree value={healed.value} />
      </section>
    {/if}
  </div>
{/if}

<style>
  .deltas {
    display: flex;
    flex-wrap: wrap;
    align-content: start;
    gap: 3px;
    min-height: 78px;
  }
  button {
    min-width: 24px;
    max-width: 100%;
    height: 24px;
    padding: 0 5px;
    overflow: hidden;
    border: 1px solid transparent;
    border-radius: 5px;
    background: var(--raised);
    font: 12px var(--mono);
    white-space: pre;
    cursor: pointer;
  }
  .later {
    border: 1px dashed var(--line);
    background: none;
    color: var(--muted);
  }
  [aria-current="true"] {
    background: var(--model);
    color: var(--surface);
  }
  ins,
  del {
    border-radius: 3px;
    background: var(--good-wash);
    color: var(--good);
    font-weight: 600;
    text-decoration: none;
  }
  del {
    background: var(--warn-wash);
    color: var(--warn);
    text-decoration: line-through;
  }
  small > * {
    padding: 1px 5px;
    font-weight: 400;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
    overflow-wrap: anywhere;
  }
</style>
