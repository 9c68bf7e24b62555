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
  import { Panes, PANES } from "./panes.svelte";
  import Goal from "./Goal.svelte";
  import Header from "./Header.svelte";
  import LessonText from "./LessonText.svelte";
  import { Exercise } from "./exercise.svelte";
  import { loadTheme, saveTheme } from "./theme";

  const TYPING_PAUSE_MS = 600;

  const course = new Course();
  const exercise = new Exercise((): boolean => watched);
  const { playground } = exercise;
  const panes = new Panes(exercise);
  const onePane = new MediaQuery("(width < 800px) or (height < 500px)");
  const sharesWithCode = $derived(panes.front === "panels" ? "panels" : "code");
  const watched = $derived(!onePane.current || panes.front === "stage" || panes.front === "panels");
  const theme = $derived(playground.host.theme);

  playground.setHost({ theme: loadTheme() ?? playground.host.theme });
  $effect(() => {
    document.documentElement.dataset.theme = theme;
    saveTheme(theme);
  });
  $effect(() => {
    document.title = `${course.lesson.title} · Viewlab tutorial`;
  });
  $effect(() => {
    const { lesson } = course;
    untrack(() => {
      exercise.prepare(lesson);
      panes.open(lesson);
    });
  });
  $effect(() => {
    const { lesson, files, typing } = course;
    untrack(() => exercise.run(lesson, files, typing ? TYPING_PAUSE_MS : 0));
  });
  $effect(() => {
    if (watched) untrack(() => playground.timeline.inPast || exercise.playIfWatched());
  });
  $effect(() => {
    if (playground.timeline.saved) panes.front = "stage";
  });
  $effect(() => {
    if (exercise.grade.state === "solved") untrack(() => course.finish());
  });
</script>

<svelte:window
  onhashchange={() => course.followAddress()}
  onstorage={() => course.followStorage()}
  onpageshow={() => course.followStorage()}
/>

<div class="tutorial">
  <Header {course} {playground} />
  <main data-front={panes.front}>
    <div class="lesson"><LessonText {course} {panes} /></div>
    <div class="switch">
      {#if onePane.current}
        <Segments label="Pane" options={PANES} bind:value={panes.front} />
      {:else}
        <Segments
          label="Pane"
          options={{ code: PANES.code, panels: PANES.panels }}
          bind:value={() => sharesWithCode, (pane) => (panes.front = pane)}
        />
      {/if}
    </div>
    <div class="code">
      {#key course.lesson}<Code {course} {panes} />{/key}
    </div>
    <div class="goal"><Goal {course} {exercise} /></div>
    <div class="stage">
      <Stage {playground} />
      <Timeline {playground} />
    </div>
    <div class="panels"><Inspector {playground} panels={PANELS} /></div>
  </main>
</div>
<!--
  The check mounts its Views here. They are nearly invisible but on screen, or browsers would stop rendering them.
-->
<div class="checks" inert><div bind:this={exercise.checkContainer}></div></div>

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
  .checks {
    position: fixed;
    inset: 0 auto auto 0;
    z-index: 3;
    /* The opacity is not 0, because a frame that is not drawn gets only one animation frame a second. */
    opacity: 0.01;
    pointer-events: none;
    scale: 0.05;
    transform-origin: 0 0;
  }

  /* Code and messages share a place, unless there is room for both. */
  @media (width >= 800px) and (height >= 500px) {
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
      visibility: var(--covered, hidden);
    }
  }
  @media (width >= 1200px) and (height >= 500px) {
    main {
      grid-template:
        "lesson switch stage" auto
        "lesson code stage" minmax(0, 1fr)
        "lesson goal stage" auto / 28fr 40fr minmax(400px, 32fr);
    }
  }
  @media (width >= 1200px) and (height >= 860px) {
    main {
      --covered: visible;
      grid-template:
        "lesson code stage" 54%
        "lesson panels stage" minmax(0, 1fr)
        "goal panels stage" auto / 29fr 40fr 31fr;
    }
    .panels {
      grid-area: panels;
    }
    .switch {
      display: none;
    }
  }
  @media (width < 800px) or (height < 500px) {
    main {
      --goal-height: 28dvh;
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
  /* A phone in landscape has spare width but little height. */
  @media (width >= 560px) and (height < 500px) {
    main {
      --goal-height: 100%;
      grid-template: "pane switch" auto "pane goal" minmax(0, 1fr) / minmax(0, 1fr) clamp(250px, 34%, 400px);
    }
  }
</style>
