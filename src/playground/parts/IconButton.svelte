<script lang="ts">
  import type { IconNode } from "lucide";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Icon from "./Icon.svelte";

  const { icon, label, ...rest }: { icon: IconNode; label: string } & HTMLButtonAttributes = $props();
</script>

<button class="button quiet" aria-label={label} title={label} {...rest}><Icon {icon} /></button>
