<!-- One tool's results: the failures, then every rule by family and host. -->
<script lang="ts">
  import { CONCLUSIONS, exitCode } from "../../report/exit-code";
  import { describeConsequences, sectionsOf } from "../../report/outline";
  import type { Report, Result } from "../../report/report";
  import { summarize } from "../../report/summary";
  import { lessonOn } from "../../rules/lessons";
  import { familyOf } from "../../rules/rule";
  import { groupBy } from "../../values/lists";
  import type { Timeline } from "../state/timeline.svelte";
  import Findings from "./Findings.svelte";
  import Mark from "./Mark.svelte";
  import Screens from "./Screens.svelte";

  interface Props {
    timeline: Timeline;
    report: Report;
    results: Result[];
    read(rule: string): void;
  }

  const { timeline, report, results, read }: Props = $props();
  const hosts = $derived([...new Set(results.map(({ host }) => host))]);
  const sections = $derived(sectionsOf({ ...report, results }));
  const failed = $derived(sections.flatMap(({ failures }) => failures));
</script>

<p role="status">{CONCLUSIONS[exitCode(report)]}: {summarize(report.results)}</p>
{#each groupBy(failed, ({ rule }) => rule) as group (group[0].rule)}
  {const [{ rule }] = $derived(group)}
  {const lesson = $derived(lessonOn(rule))}
  <article>
    <h2>
      <Mark result={group[0]} /><button class="link" onclick={() => read(rule)}>
        {rule}
      </button>
    </h2>
    <Findings
      {timeline}
      {report}
      results={results.filter((each) => each.rule === rule && each.outcome === "fail")}
    />
    {#if group[0].consequences.length > 0}<span class="hint">{describeConsequences(group[0])}</span>{/if}
    {#if lesson}<a class="hint" href={lesson.url} target="_blank">{lesson.label}</a>{/if}
  </article>
{/each}
{#each sections.flatMap(({ coverage }) => coverage) as coverage, index (index)}
  <article><Screens {coverage} namesHost={hosts.length > 1} /></article>
{/each}
<table class={{ wide: hosts.length > 1 }}>
  <thead>
    <tr>
      <th scope="col">Rule</th>
      {#each hosts as host (host)}<th scope="col"><span>{host}</span></th>{/each}
    </tr>
  </thead>
  {#each groupBy(results, ({ rule }) => familyOf(rule)) as members (members[0].rule)}
    {const family = $derived(familyOf(members[0].rule))}
    <tbody>
      <tr class="family"><th scope="rowgroup" colspan={hosts.length + 1}>{family}</th></tr>
      {#each groupBy(members, ({ rule }) => rule) as row (row[0].rule)}
        {const [{ rule }] = $derived(row)}
        <tr>
          <th scope="row">
            <button aria-label={rule} onclick={() => read(rule)}>{rule.slice(family.length + 1)}</button>
            {#if hosts.length === 1 && row[0].outcome !== "fail"}<span class="hint">
                {row[0].findings[0]?.message}
              </span>{/if}
          </th>
          {#each hosts as host (host)}
            {const result = $derived(row.find((cell) => cell.host === host))}
            <td>
              {#if result}<Mark {result} />{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  {/each}
</table>

<style>
  p {
    margin: 12px 14px;
    font-weight: 600;
  }
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin: 0 14px 10px;
    padding: 10px 12px 8px;
    border: 1px solid var(--line);
    border-radius: 10px;
  }
  h2 {
    display: flex;
    gap: 8px;
    margin: 0;
    font: 700 13px / 20px var(--mono);
  }
  table {
    width: 100%;
    margin-bottom: 12px;
    border-collapse: collapse;
  }
  th {
    padding: 0 0 0 14px;
    font-weight: 400;
    text-align: left;
    overflow-wrap: anywhere;
  }
  thead th {
    position: sticky;
    top: 0;
    padding-block: 4px;
    background: var(--surface);
    color: var(--muted);
    font-size: 12px;
    vertical-align: bottom;
  }
  td,
  thead th + th {
    width: 26px;
    padding-inline: 0;
    text-align: center;
    white-space: nowrap;
  }
  tr > td:last-child,
  thead th:last-child {
    padding-right: 10px;
  }
  .wide thead span {
    display: inline-block;
    writing-mode: sideways-lr;
  }
  .family th {
    padding-block: 8px 2px;
    border-top: 1px solid var(--faint-line);
    font-size: 12px;
    font-weight: 700;
  }
  tbody tr:not(.family):hover {
    background: var(--page);
  }
  th button {
    min-height: 24px;
    margin-right: 8px;
    padding: 0;
    border: 0;
    background: none;
    font: 12px var(--mono);
    text-align: left;
    cursor: pointer;
  }
  th button:hover {
    text-decoration: underline;
  }
</style>
