<script lang="ts">
  import { Check, ChevronDown } from "lucide";
  import Icon from "../../playground/parts/Icon.svelte";
  import { LESSONS } from "../lessons";
  import type { Course } from "./course.svelte";

  const PARTS = [...new Set(LESSONS.map(({ part }) => part))];

  const { course }: { course: Course } = $props();
  const done = $derived(LESSONS.filter((lesson) => course.isDone(lesson)).length);
  const id = $props.id();
  let list: HTMLElement;
</script>

<button class="button" popovertarget={id} style:--done="{(done / LESSONS.length) * 100}%">
  <span class="hint">{course.lesson.number}/{LESSONS.length}</span>
  <span class="title">{course.lesson.title}</span>
  <Icon icon={ChevronDown} />
</button>
<div {id} popover bind:this={list}>
  <p class="hint">{done} of {LESSONS.length} lessons done</p>
  <div class="parts">
    {#each PARTS as part (part)}
      <section>
        <h2>{part}</h2>
        {#each LESSONS.filter((lesson) => lesson.part === part) as lesson (lesson)}
          <a
            href="#{lesson.slug}"
            aria-current={lesson === course.lesson && "page"}
            onclick={() => list.hidePopover()}
          >
            {#if course.isDone(lesson)}
              <span class="number done" role="img" aria-label="Done:"><Icon icon={Check} size={13} /></span>
            {:else}
              <span class="number">{lesson.number}</span>
            {/if}
            {lesson.title}
          </a>
        {/each}
      </section>
    {/each}
  </div>
</div>

<style>
  /* The button's lower edge is a progress bar. */
  .button,
  .button:hover:not(:disabled) {
    flex: 0 1 330px;
    background-image: linear-gradient(to right, var(--good) var(--done), transparent 0);
    background-position: bottom;
    background-size: 100% 2px;
    background-repeat: no-repeat;
  }
  .button .hint {
    flex: none;
  }
  .title {
    flex: 1;
    overflow: hidden;
    font-weight: 600;
    text-align: left;
    text-overflow: ellipsis;
  }
  [popover] {
    inset: 46px auto auto clamp(8px, 100vw - 640px, 158px);
    width: min(600px, 100vw - 16px);
    max-height: calc(100dvh - 60px);
    padding: 14px 12px 4px;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--surface);
    box-shadow: 0 16px 48px rgb(0 0 0 / 22%);
    color: inherit;

    > p {
      margin: 0 8px 12px;
    }
  }
  .parts {
    columns: 250px;
  }
  section {
    padding-bottom: 12px;
    break-inside: avoid;
  }
  h2 {
    margin: 0 8px 4px;
    font-size: 13px;
  }
  a {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 5px 8px;
    border-radius: 8px;
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: var(--page);
  }
  a[aria-current="page"] {
    background: var(--chosen);
  }
  .number {
    display: grid;
    place-items: center;
    width: 22px;
    height: 22px;
    border-radius: 50%;
    background: var(--raised);
    color: var(--muted);
    font-size: 11px;
  }
  .done {
    background: var(--good-wash);
    color: var(--good);
  }
</style>
