<script lang="ts">
  import { Check, CircleHelp, Info, Minus, TriangleAlert, X } from "lucide";
  import { statusOf } from "../../report/folding";
  import type { Result } from "../../report/report";
  import Icon from "../parts/Icon.svelte";

  const ICONS = {
    error: X,
    warning: TriangleAlert,
    note: Info,
    known: X,
    pass: Check,
    unknown: CircleHelp,
    inapplicable: Minus,
  };

  const { result }: { result: Result } = $props();
  const label = $derived(statusOf(result));
</script>

<span class={label} role="img" aria-label={label} title={label}><Icon icon={ICONS[label]} size={14} /></span>

<style>
  span {
    display: inline-grid;
    place-items: center;
    width: 20px;
    height: 20px;
    border-radius: 5px;
    color: var(--muted);
    vertical-align: middle;
  }
  .pass {
    color: var(--good);
  }
  .error {
    background: var(--bad-wash);
    color: var(--bad);
  }
  .warning {
    background: var(--warn-wash);
    color: var(--warn);
  }
  .note {
    background: var(--chosen);
    color: var(--accent);
  }
</style>
