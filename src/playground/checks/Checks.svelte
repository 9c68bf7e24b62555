<script lang="ts">
  import { ArrowLeft } from "lucide";
  import { problemsOf } from "../../report/problems";
  import type { Result } from "../../report/report";
  import Icon from "../parts/Icon.svelte";
  import Lazy from "../parts/Lazy.svelte";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import Segments from "../parts/Segments.svelte";
  import type { Playground } from "../state/playground.svelte";
  import Findings from "./Findings.svelte";
  import Results from "./Results.svelte";

  const { playground }: { playground: Playground } = $props();
  const { checker, timeline, selectedTool, host } = $derived(playground);
  const { running, report } = $derived(checker);
  const loadPage = () => import("./RulePage.svelte");
  const subjectOf = ({ target, tool }: Result): string => (target ? `${target}: ${tool}` : tool);
  const subjects = $derived([...new Set(report?.results.map(subjectOf))]);
  let subject = $derived(subjects.find((name) => name === selectedTool?.tool.name) ?? subjects[0]);
  const results = $derived(report?.results.filter((result) => subjectOf(result) === subject) ?? []);
  /** The rule whose page is open. A new Report closes it. */
  let reading = $derived<string | undefined>(report && undefined);
</script>

<section aria-label="Checks">
  {#if running}
    {const { progress } = $derived(running)}
    <div class="empty">
      <p>
        {progress ? `${progress.tool} under ${progress.host}: playing “${progress.scenario}”` : "Starting"}…
      </p>
      <progress aria-label="Verdicts reached" value={progress?.judged ?? 0} max={progress?.total ?? 1}
      ></progress>
      <button class="button" onclick={running.stop}>Stop</button>
    </div>
  {:else if report && reading}
    <header>
      <button class="button quiet" onclick={() => (reading = undefined)} {@attach (button) => button.focus()}>
        <Icon icon={ArrowLeft} />All results
      </button>
    </header>
    <div class="rule">
      <Findings {timeline} {report} results={results.filter(({ rule }) => rule === reading)} />
      <Lazy load={loadPage} props={{ rule: reading }} />
    </div>
  {:else}
    <header>
      <Segments
        label="Hosts to check under"
        options={{ one: host.profile, all: "All hosts" }}
        bind:value={() => (checker.allHosts ? "all" : "one"), (hosts) => (checker.allHosts = hosts === "all")}
      />
      {#if subjects.length > 1}
        <select class="button" aria-label="Results for" bind:value={subject}>
          {#each subjects as name (name)}<option>{name}</option>{/each}
        </select>
      {/if}
      <button class="button" disabled={!selectedTool} onclick={() => playground.runChecks()}>
        {report ? "Run again" : "Run"}
      </button>
    </header>
    {#each report ? problemsOf(report, playground.connection?.consent.advice) : [] as problem (problem.title)}<div
        class="rule"
      >
        <ProblemNote {problem} />
      </div>{/each}
    {#if report && results.length > 0}
      <Results {timeline} {report} {results} read={(rule) => (reading = rule)} />
    {:else if !report}
      <p class="empty">
        The checks mount this View some twenty times, with half-streamed arguments, small frames and early
        teardowns, and judge what it does.
      </p>
    {/if}
  {/if}
</section>

<style>
  section {
    height: 100%;
    overflow-y: auto;
  }
  header {
    display: flex;
    justify-content: space-between;
    align-items: center;
    gap: 8px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--line);
  }
  select {
    flex: 1;
  }
  .empty p {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  progress {
    width: 100%;
    margin-bottom: 12px;
    accent-color: var(--accent);
  }
  .rule {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    padding: 14px;
  }
</style>
