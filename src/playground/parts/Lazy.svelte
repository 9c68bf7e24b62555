<!-- A component that is fetched when it is first shown. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
  import type { Component } from "svelte";

  const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props: Props } = $props();
</script>

{#await load() then { default: Loaded }}
  <Loaded {...props} />
{:catch}
  <p class="empty" role="alert">This could not be loaded. Check your connection, and reload the page.</p>
{/await}
