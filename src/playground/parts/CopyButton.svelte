<script lang="ts">
  import { Check, Copy } from "lucide";
  import Icon from "./Icon.svelte";

  const SHOWN_MS = 1500;

  const { text, label = "Copy" }: { text: () => string; label?: string } = $props();
  let outcome = $state<"Copied" | "Not copied">();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      outcome = "Copied";
    } catch {
      outcome = "Not copied";
    }
    setTimeout(() => (outcome = undefined), SHOWN_MS);
  }
</script>

<button type="button" class="button" onclick={copy}>
  <Icon icon={outcome === "Copied" ? Check : Copy} size={14} /><span aria-live="polite">
    {outcome ?? label}
  </span>
</button>
