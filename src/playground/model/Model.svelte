<script lang="ts">
  import { paramsOf } from "../../trace/queries";
  import { dig } from "../../values/json";
  import { bytesOf } from "../messages/summary";
  import { textsOf } from "../parts/content";
  import { formatBytes } from "../parts/format";
  import JsonTree from "../parts/JsonTree.svelte";
  import { traitsFor } from "../state/host-settings";
  import type { Playground } from "../state/playground.svelte";

  const { playground }: { playground: Playground } = $props();
  const { cursor } = $derived(playground.timeline);
  const [result, context] = $derived(
    [cursor.latest("ui/notifications/tool-result"), cursor.accepted("ui/update-model-context").at(-1)].map(
      (event) => event && paramsOf(event),
    ),
  );
  const content = $derived(dig(result, "content"));
  const structured = $derived(dig(result, "structuredContent"));
  const readsStructured = $derived(
    structured !== undefined && traitsFor(playground.host).modelReadsStructuredContent,
  );
  const seen = $derived(readsStructured ? { content, structuredContent: structured } : content);
  const fallback = $derived(textsOf(content).join("\n\n"));
</script>

{#snippet heading(title: string, value: unknown)}
  <h2>
    {title}
    {#if value !== undefined}<small>{formatBytes(bytesOf(value))}</small>{/if}
  </h2>
{/snippet}

<div class="panel" role="region" aria-label="What the model sees">
  <section>
    {@render heading("What the model sees of the result", seen)}
    {#if result}
      <JsonTree value={seen ?? []} />
      {#if structured !== undefined}
        <p class="hint">
          The {formatBytes(bytesOf(structured))} of <code>structuredContent</code>
          {readsStructured
            ? "go to the model too in this host. Put what only the View needs in _meta."
            : "go to the View alone in this host. In ChatGPT the model reads them too."}
        </p>
      {/if}
    {:else}
      <p class="hint">There is no result yet.</p>
    {/if}
  </section>
  <section>
    {@render heading("Latest model context from the View", context)}
    {#if context}
      <JsonTree value={context} />
    {:else}
      <p class="hint">
        The View has sent none. With <code>ui/update-model-context</code> it can tell the model what the user did.
      </p>
    {/if}
  </section>
  <section>
    <h2>In a host without MCP Apps</h2>
    {#if fallback.trim()}
      <pre class="well">{fallback}</pre>
    {:else}
      <p class="hint">
        {result
          ? "Nothing at all: the result's content has no text."
          : "It shows the result's content in place of the View."}
      </p>
    {/if}
  </section>
</div>
