<!-- The findings of one rule. A finding that several hosts share is listed once. -->
<script lang="ts">
  import type { Report, Result } from "../../report/report";
  import { distinct } from "../../values/lists";
  import CopyButton from "../parts/CopyButton.svelte";
  import type { Timeline } from "../state/timeline.svelte";
  import { showFinding } from "./show-finding";

  const { timeline, report, results }: { timeline: Timeline; report: Report; results: Result[] } = $props();
  const all = $derived(results.flatMap((result) => result.findings.map((finding) => ({ result, finding }))));
  const severalHosts = $derived(report.results.some(({ host }) => host !== results[0]?.host));
</script>

{#each distinct(all, ({ finding }) => finding.message) as { result, finding } (finding.message)}
  {const hosts = $derived(
    all.filter((other) => other.finding.message === finding.message).map(({ result }) => result.host),
  )}
  <div class={result.outcome}>
    <p>{finding.message}</p>
    {#if severalHosts}<span class="hint">In {hosts.join(", ")}</span>{/if}
    {#if report.traces?.[finding.trace ?? -1]}
      <button class="link" onclick={() => showFinding(timeline, report, result, finding)}>
        {finding.against ? "Compare the snapshots" : "Show the moment"}
      </button>
    {/if}
    {#if finding.steps?.length}<CopyButton
        text={() => JSON.stringify(finding.steps)}
        label="Copy steps"
      />{/if}
  </div>
{/each}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px 12px;
    color: var(--muted);
    font-size: 13px;
  }
  .fail {
    color: var(--text);
  }
  p {
    width: 100%;
    margin: 0;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  button {
    min-height: 24px;
  }
</style>
