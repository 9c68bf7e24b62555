<script lang="ts">
  import { pageOf } from "../../rules/pages";
  import Markdown from "../parts/Markdown.svelte";

  const { rule }: { rule: string } = $props();
</script>

<Markdown source={pageOf(rule) ?? "This Viewlab does not know that rule."} />
