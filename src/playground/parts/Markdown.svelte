<!-- For Viewlab's own pages only: the source is not sanitized. -->
<script lang="ts">
  import { marked } from "marked";

  const { source }: { source: string } = $props();
  // Links open in a new tab, because leaving the page would destroy the mounted View.
  const html = $derived(
    marked
      .parse(source, { async: false })
      .replaceAll('<a href="http', '<a target="_blank" rel="noreferrer" href="http'),
  );
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -->
<div>{@html html}</div>

<style>
  div {
    line-height: 1.6;
    overflow-wrap: break-word;

    :global {
      h1 {
        margin: 0 0 8px;
        font-size: 18px;
      }
      h2 {
        margin: 20px 0 4px;
        font-size: 14px;
      }
      p {
        margin: 0 0 10px;
      }
      :not(pre) > code {
        padding: 1px 4px;
        border-radius: 4px;
        background: var(--raised);
      }
      pre {
        margin: 8px 0;
        padding: 10px 12px;
        border-radius: 8px;
        background: var(--page);
        white-space: pre-wrap;
      }
    }
  }
</style>
