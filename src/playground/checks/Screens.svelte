<!-- What the explorer reached in one View: each screen with its path, and where it stopped. -->
<script lang="ts">
  import { describeCoverage, describeUnexplored, type Coverage } from "../../report/coverage";
  import { describePath } from "../../trace/action";
  import CopyButton from "../parts/CopyButton.svelte";
  import { counted } from "../parts/format";
  import SnapshotFrame from "../stage/SnapshotFrame.svelte";

  const { coverage, namesHost }: { coverage: Coverage; namesHost: boolean } = $props();
  const { screens, unexplored, host } = $derived(coverage);
  /** Each snapshot needs an iframe, so none is drawn until the list is opened. */
  let open = $state(false);
</script>

<details bind:open>
  <summary>
    {namesHost ? `${host}: ` : ""}{describeCoverage(coverage)}
    {#if unexplored.length > 0}<span class="hint">
        {counted(unexplored.length, "path")} not followed.
      </span>{/if}
  </summary>
  {#if open}
    <ul>
      {#each screens as { steps, snapshot }, index (index)}
        {const path = $derived(describePath(steps) || "At first")}
        <li>
          <div inert>
            {#if snapshot}<SnapshotFrame {snapshot} title="Screen: {path}" />{/if}
          </div>
          <p class="hint">{path}</p>
          {#if steps.length > 0}<CopyButton text={() => JSON.stringify(steps)} label="Copy steps" />{/if}
        </li>
      {/each}
    </ul>
    {#each describeUnexplored(coverage, Infinity) as line, index (index)}<p class="hint">{line}</p>{/each}
  {/if}
</details>

<style>
  summary {
    font-size: 13px;
    cursor: pointer;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
    align-items: start;
    gap: 12px;
    margin: 10px 0 4px;
    padding: 0;
    list-style: none;
  }
  div {
    max-height: 160px;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  p {
    margin: 4px 0;
  }
</style>
