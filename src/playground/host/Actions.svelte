<script lang="ts">
  import type { Playground } from "../state/playground.svelte";

  const { playground }: { playground: Playground } = $props();
  const { timeline } = $derived(playground);
</script>

<section>
  <h2>Make trouble</h2>
  <div>
    <button class="button" disabled={!playground.selectedTool} onclick={() => playground.cancelHalfway()}>
      Cancel halfway
    </button>
    <button class="button" disabled={!playground.selectedTool} onclick={() => playground.failResult()}>
      Fail the result
    </button>
    <button class="button" disabled={!timeline.player} onclick={() => playground.remount()}>Remount</button>
  </div>
  <label>
    <input
      type="checkbox"
      bind:checked={() => playground.host.refuses, (refuses) => playground.setHost({ refuses })}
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
