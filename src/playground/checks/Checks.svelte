<script lang="ts">
  import { summarize, worstFirst, type Result } from "../../report/report";
  import type { Workbench } from "../workbench.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const { checking, report, selected } = $derived(workbench);
  const results = $derived(
    worstFirst(report?.results.filter(({ tool }) => tool === selected?.tool.name) ?? []),
  );

  function labelOf({ outcome, level }: Result): string {
    return outcome === "fail" ? level : outcome;
  }
</script>

<section aria-label="Checks">
  {#if checking}
    <div class="running">
      <p>{checking.progress ? `Playing “${checking.progress.scenario}”` : "Starting"}…</p>
      <progress
        aria-label="Scenarios played"
        value={checking.progress?.judged ?? 0}
        max={checking.progress?.total ?? 1}
      ></progress>
      <button class="button" onclick={checking.stop}>Stop</button>
    </div>
  {:else if report}
    <p class="summary" role="status">{report.aborted ?? summarize(results)}</p>
    <ul>
      {#each results as result (result.rule)}
        <li>
          <code>{result.rule}</code>
          <span class="outcome {labelOf(result)}">{labelOf(result)}</span>
          {#each result.findings as { message } (message)}
            <p class={{ failure: result.outcome === "fail" }}>{message}</p>
          {/each}
        </li>
      {/each}
    </ul>
  {:else}
    <p class="empty">
      “Run checks” mounts this View a number of times, with half-streamed arguments, small frames and early
      teardowns, and judges what it does.
    </p>
  {/if}
</section>

<style>
  section {
    overflow-y: auto;
  }
  .running,
  .empty {
    margin: 32px 24px;
    color: var(--muted);
    text-align: center;
    overflow-wrap: anywhere;
  }
  progress {
    width: 100%;
    margin-bottom: 12px;
    accent-color: var(--accent);
  }
  .summary {
    margin: 12px 16px;
    font-weight: 600;
  }
  ul {
    margin: 0;
    padding: 0;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    padding: 8px 16px;
    border-top: 1px solid var(--line);
  }
  code {
    font: 13px / 1.5 var(--mono);
  }
  li p {
    grid-column: 1 / -1;
    margin: 2px 0 0;
    color: var(--muted);
    font-size: 13px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  li .failure {
    color: var(--text);
  }
  .outcome {
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
  }
  .pass {
    color: var(--good);
  }
  .error {
    color: var(--bad);
  }
  .warning,
  .unknown {
    color: var(--warn);
  }
</style>
