<!-- What the View has put into the chat with ui/message. -->
<script lang="ts">
  import { paramsOf } from "../../trace/queries";
  import { dig } from "../../values/json";
  import { textsOf } from "../parts/content";
  import type { TraceCursor } from "../state/trace-cursor.svelte";

  const MAX_TURNS = 20;

  const { cursor }: { cursor: TraceCursor } = $props();
  const turns = $derived(cursor.accepted("ui/message").slice(-MAX_TURNS));
</script>

{#each turns as turn (turn)}
  <figure {@attach (figure) => figure.scrollIntoView({ block: "nearest" })}>
    <blockquote>{textsOf(dig(paramsOf(turn), "content")).join("\n")}</blockquote>
    <figcaption class="hint">Sent by the View, as the user</figcaption>
  </figure>
{/each}

<style>
  figure {
    max-width: 80%;
    margin: 0 0 0 auto;
  }
  blockquote {
    margin: 0 0 2px;
    padding: 8px 14px;
    border-radius: 16px 16px 4px;
    background: var(--raised);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  figcaption {
    text-align: right;
  }
</style>
