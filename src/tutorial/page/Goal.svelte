<!-- Shows the lesson's rules and tasks with their results, and the link to the next lesson. -->
<script lang="ts">
  import { ArrowRight } from "lucide";
  import Findings from "../../playground/checks/Findings.svelte";
  import Mark from "../../playground/checks/Mark.svelte";
  import Dialog from "../../playground/parts/Dialog.svelte";
  import Icon from "../../playground/parts/Icon.svelte";
  import Lazy from "../../playground/parts/Lazy.svelte";
  import { sectionsOf } from "../../report/outline";
  import { summarize } from "../../report/summary";
  import { goalsOf, isGraded, firstProblemIn, rulesOf } from "../grade";
  import type { Course } from "./course.svelte";
  import type { Exercise } from "./exercise.svelte";

  const { course, exercise }: { course: Course; exercise: Exercise } = $props();
  const { lesson, next } = $derived(course);
  const { state: gradeState, report } = $derived(exercise.grade);
  const graded = $derived(isGraded(lesson));
  const loadPage = () => import("../../playground/checks/RulePage.svelte");
  const resultOf = (id: string) => report.results.find(({ rule }) => rule === id);
  const broken = $derived(sectionsOf(report).flatMap(({ failures }) => failures.map(({ rule }) => rule)));
  const goals = $derived(goalsOf(lesson).map(({ id }) => id));
  const shown = $derived([...new Set([...goals, ...broken])]);
  const met = $derived(goals.every((id) => resultOf(id)?.outcome === "pass"));
  const firstProblem = $derived(firstProblemIn(report, lesson)?.rule);
  const taskOf = (id: string) => [...lesson.tasks, ...lesson.earlierTasks].find((task) => task.id === id);
  let reading = $state<string>();

  const headline = $derived.by(() => {
    if (!graded) return "Nothing to fix here";
    if (gradeState === "solved") return lesson.checksAll ? "No rule fails" : "Fixed";
    if (gradeState === "unsolved") return met && broken.length > 0 ? "Something else broke" : "Not fixed yet";
    return met && !lesson.checksAll ? "Checking the other rules…" : "Checking…";
  });
</script>

<section aria-label="Goal" class={[graded && gradeState]}>
  <div class="headline" style:--judged="{(report.results.length / rulesOf(lesson).length) * 100}%">
    <p role="status">
      <b>{headline}</b>
      {#if gradeState === "solved"}<span class="hint">{summarize(report.results)}</span>{/if}
    </p>
    {#if next && (!graded || gradeState === "solved")}
      <a class="button primary" href="#{next.slug}" onclick={() => course.finish()}>
        Next<Icon icon={ArrowRight} />
      </a>
    {/if}
  </div>
  <ul>
    {#if report.aborted}<li class="problem">{report.aborted}</li>{/if}
    {#each shown as id (id)}
      {const result = $derived(resultOf(id))}
      {const task = $derived(taskOf(id))}
      <li {@attach (item) => void (id === firstProblem && item.scrollIntoView({ block: "nearest" }))}>
        {#if result}<Mark {result} />{:else}<span class="pending"></span>{/if}
        {#if task}
          <span class="task">{task.summary}</span>
        {:else}
          <button class="link" onclick={() => (reading = id)}>{id}</button>
        {/if}
        <!--
          Only one rule shows its finding, so that there is room to read it. The last lesson has no order, and shows
          them all.
        -->
        {#if result && (id === firstProblem || lesson.checksAll)}
          <div class="findings">
            <Findings
              timeline={exercise.playground.timeline}
              {report}
              results={[{ ...result, findings: result.findings.slice(0, 1) }]}
            />
          </div>
        {/if}
      </li>
    {/each}
  </ul>
</section>
{#if reading}
  <Dialog title="The rule" onclose={() => (reading = undefined)}>
    <Lazy load={loadPage} props={{ rule: reading }} />
  </Dialog>
{/if}

<style>
  section {
    display: flex;
    flex-direction: column;
    max-height: var(--goal-height, 36dvh);
  }
  .solved {
    background: var(--good-wash);

    b {
      color: var(--good);
    }
  }
  .headline {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    height: 44px;
    padding: 0 8px 0 14px;
  }
  .checking .headline {
    background: linear-gradient(to right, var(--accent) var(--judged), transparent 0) top / 100% 2px no-repeat;
  }
  p {
    margin: 0;
  }
  b {
    margin-right: 6px;
  }
  ul {
    margin: -4px 0 0;
    padding: 0 14px;
    overflow-y: auto;
    list-style: none;
  }
  li:last-child {
    margin-bottom: 8px;
  }
  li {
    display: grid;
    grid-template-columns: 20px minmax(0, 1fr);
    gap: 0 6px;
  }
  .link,
  .task {
    justify-self: start;
    min-height: 24px;
    font-size: 13px;
    line-height: 20px;
  }
  .link {
    margin-top: -2px;
    font: 600 12px var(--mono);
    overflow-wrap: anywhere;
  }
  .pending {
    display: inline-block;
    width: 12px;
    height: 12px;
    margin: 4px;
    border: 1.5px dashed var(--muted);
    border-radius: 50%;
  }
  .findings {
    grid-column: 2;
    margin-bottom: 6px;
    padding: 6px 10px 4px;
    border-radius: 8px;
    background: var(--page);
  }
  .problem {
    display: block;
    color: var(--bad);
    font-size: 13px;
    white-space: pre-wrap;
  }
</style>
