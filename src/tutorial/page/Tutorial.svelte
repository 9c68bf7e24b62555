<script lang="ts">
  import { untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import Inspector from "../../playground/Inspector.svelte";
  import Segments from "../../playground/parts/Segments.svelte";
  import Stage from "../../playground/stage/Stage.svelte";
  import Timeline from "../../playground/timeline/Timeline.svelte";
  import { PANELS } from "../lesson";
  import Code from "./Code.svelte";
  import { Course } from "./course.svelte";
  import { Desk, PANES } from "./desk.svelte";
  import Goal from "./Goal.svelte";
  import Header from "./Header.svelte";
  import LessonText from "./LessonText.svelte";
  import { Rehearsal } from "./rehearsal.svelte";

  const TYPING_PAUSE_MS = 600;

  const course = new Course();
  const rehearsal = new Rehearsal((): boolean => watched);
  const { playground } = rehearsal;
  const desk = new Desk(playground);
  const narrow = new MediaQuery("width < 800px");
  const sharesWithCode = $derived(desk.front === "panels" ? "panels" : "code");
  const watched = $derived(!narrow.current || desk.front === "stage" || desk.front === "panels");

  $effect(() => {
    document.documentElement.dataset.theme = playground.host.theme;
    document.title = `${course.lesson.title} · Viewlab tutorial`;
  });
  $effect(() => {
    const { lesson } = course;
    untrack(() => {
      rehearsal.prepare(lesson);
      desk.open(lesson);
    });
  });
  $effect(() => {
    const { lesson, files, typing } = course;
    rehearsal.forget();
    const timer = setTimeout(() => rehearsal.run(lesson, files), typing ? TYPING_PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
  $effect(() => {
    if (watched) untrack(() => playground.timeline.inPast || rehearsal.playIfWatched());
  });
  $effect(() => {
    if (playground.timeline.saved) desk.front = "stage";
  });
  $effect(() => {
    if (rehearsal.grade.state === "solved") untrack(() => course.finish());
  });
</script>

<svelte:window onhashchange={() => course.followAddress()} />

<div class="tutorial">
  <Header {course} {playground} />
  <main data-front={desk.front}>
    <div class="lesson"><LessonText {course} {desk} /></div>
    <div class="switch">
      {#if narrow.current}
        <Segments label="Pane" options={PANES} bind:value={desk.front} />
      {:else}
        <Segments
          label="Pane"
          options={{ code: PANES.code, panels: PANES.panels }}
          bind:value={() => sharesWithCode, (pane) => (desk.front = pane)}
        />
      {/if}
    </div>
    <div class="code">
      {#key course.lesson}<Code {course} {desk} />{/key}
    </div>
    <div class="goal"><Goal {course} {rehearsal} /></div>
    <div class="stage">
      <Stage {playground} />
      <Timeline {playground} />
    </div>
    <div class="panels"><Inspector {playground} panels={PANELS} /></div>
  </main>
</div>
<!-- The check plays here, all but unseen: browsers stop rendering frames that are off screen. -->
<div class="backstage" inert><div bind:this={rehearsal.checkContainer}></div></div>

<style>
  .tutorial {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
  }
  main {
    display: grid;
    gap: 1px;
    background: var(--line);

    > div {
      min-width: 0;
      min-height: 0;
      background: var(--surface);
    }
  }
  .lesson {
    grid-area: lesson;
  }
  .code {
    grid-area: code;
  }
  .panels {
    grid-area: panels;
  }
  .goal {
    grid-area: goal;
  }
  .switch {
    grid-area: switch;
    padding: 5px 8px;
  }
  main > .stage {
    display: grid;
    grid-area: stage;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    background: var(--page);
  }
  .backstage {
    position: fixed;
    inset: 0 auto auto 0;
    z-index: 3;
    /* Not 0: a frame that is not drawn gets one animation frame a second. */
    opacity: 0.01;
    pointer-events: none;
    scale: 0.05;
    transform-origin: 0 0;
  }

  @media (width >= 1200px) {
    main {
      grid-template:
        "lesson code stage" 54%
        "lesson panels stage" minmax(0, 1fr)
        "goal panels stage" auto / 29fr 40fr 31fr;
    }
    .switch {
      display: none;
    }
  }
  @media (800px <= width < 1200px) {
    main {
      grid-template:
        "lesson stage" 44%
        "switch stage" auto
        "code stage" minmax(0, 1fr)
        "code goal" auto / minmax(0, 1fr) 400px;
    }
    .panels {
      grid-area: code;
    }
    [data-front="panels"] > .code,
    main:not([data-front="panels"]) > .panels {
      visibility: hidden;
    }
  }
  @media (width < 800px) {
    main {
      grid-template: "switch" auto "pane" minmax(0, 1fr) "goal" auto / minmax(0, 1fr);
    }
    main > :is(.lesson, .code, .stage, .panels) {
      grid-area: pane;
      visibility: hidden;
    }
    main[data-front="lesson"] > .lesson,
    main[data-front="code"] > .code,
    main[data-front="stage"] > .stage,
    main[data-front="panels"] > .panels {
      visibility: visible;
    }
    .switch :global(div) {
      display: grid;
      grid-auto-columns: 1fr;
      grid-auto-flow: column;
      width: auto;
    }
  }
</style>
