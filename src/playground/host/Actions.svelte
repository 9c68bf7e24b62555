<script lang="ts">
  import type { Workbench } from "../state/workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const { deck } = $derived(workbench);
</script>

<section>
  <h2>Make trouble</h2>
  <div>
    <button class="button" disabled={!workbench.selected} onclick={() => workbench.cancelHalfway()}>
      Cancel halfway
    </button>
    <button class="button" disabled={!workbench.selected} onclick={() => workbench.failResult()}>
      Fail the result
    </button>
    <button class="button" disabled={!deck.player} onclick={() => workbench.remount()}>Remount</button>
  </div>
  <label>
    <input
      type="checkbox"
      bind:checked={() => workbench.host.refuses, (refuses) => workbench.setHost({ refuses })}
    />
    Refuse the View's requests
  </label>
</section>

<style>
  div,
  label {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    font-size: 13px;
  }
</style>
