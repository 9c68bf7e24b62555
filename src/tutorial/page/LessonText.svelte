<script lang="ts">
  import { FileDiff, Lightbulb } from "lucide";
  import { on } from "svelte/events";
  import Icon from "../../playground/parts/Icon.svelte";
  import Markdown from "../../playground/parts/Markdown.svelte";
  import { parseTextLink } from "../text-link";
  import type { Course } from "./course.svelte";
  import type { Panes } from "./panes.svelte";

  const NOTICE_MS = 4000;

  const { course, panes }: { course: Course; panes: Panes } = $props();
  const { lesson } = $derived(course);
  let hinted = $derived(lesson && false);

  function followLink(event: MouseEvent): void {
    const link = parseTextLink((event.target as Element).closest("a")?.getAttribute("href") ?? "");
    if (!link) return;
    event.preventDefault();
    void panes.follow(link);
  }

  function toggleSolution(): void {
    const shown = panes.showsSolution;
    panes.showFile(lesson.focus);
    panes.showsSolution = !shown;
  }

  /**
   * Moves the focus to the heading, unless it is in the navigation, where the user may be paging through the lessons.
   */
  function takeFocus(heading: HTMLElement): void {
    requestAnimationFrame(() => document.activeElement?.closest("nav") ?? heading.focus());
  }

  $effect(() => {
    const timer = panes.notice && setTimeout(() => (panes.notice = undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#key lesson}
  <article aria-label="Lesson" {@attach (article) => on(article, "click", followLink)}>
    <p class="part">{lesson.part}</p>
    <h1 tabindex="-1" {@attach takeFocus}>{lesson.title}</h1>
    <Markdown source={lesson.text} />
    {#if lesson.hint}
      <div class="help">
        <button class="button" aria-expanded={hinted} onclick={() => (hinted = !hinted)}>
          <Icon icon={Lightbulb} />Hint
        </button>
        <button class="button" aria-pressed={panes.showsSolution} onclick={toggleSolution}>
          <Icon icon={FileDiff} />Show the solution
        </button>
      </div>
      {#if hinted}
        <div class="tip" {@attach (tip) => tip.scrollIntoView({ block: "nearest" })}>
          <Markdown source={lesson.hint} />
        </div>
      {/if}
    {/if}
    <p class="notice" role="status">{panes.notice}</p>
  </article>
{/key}

<style>
  article {
    height: 100%;
    padding: 20px clamp(16px, 1.7vw, 28px);
    overflow-y: auto;
    /*
     * A shadow at the lower edge shows that there is more to scroll. It is covered when the end of the text is
     * reached.
     */
    background:
      linear-gradient(transparent, var(--surface) 40%) bottom / 100% 40px no-repeat local,
      linear-gradient(transparent, var(--line)) bottom / 100% 14px no-repeat;
  }
  .part {
    margin: 0;
    color: var(--accent);
    font-size: 12px;
    font-weight: 700;
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }
  h1 {
    margin: 2px 0 12px;
    outline: 0;
    font-size: 23px;
    letter-spacing: -0.015em;
    line-height: 1.2;
  }
  .help {
    display: flex;
    gap: 8px;
    margin-top: 16px;
  }
  .help [aria-expanded="true"],
  .help [aria-pressed="true"] {
    background: var(--chosen);
  }
  .tip {
    margin-top: 12px;
    padding: 12px 14px 4px;
    border: 1px solid var(--line);
    border-radius: 10px;
    scroll-margin: 16px;
  }
  .notice {
    position: sticky;
    bottom: 0;
    margin: 0;
  }
  .notice:not(:empty) {
    padding: 8px 14px;
    border-radius: 10px;
    background: var(--text);
    color: var(--surface);
  }

  article :global {
    div h2 {
      margin: 20px 0 6px;
      font-size: 16px;
    }
    ol,
    ul {
      margin: 0 0 10px;
      padding-left: 22px;
    }
    li + li {
      margin-top: 4px;
    }
    blockquote {
      margin: 14px 0;
      padding-left: 12px;
      border-left: 3px solid var(--line);
      color: var(--muted);
      font-size: 13px;
    }
    blockquote p > strong:first-child {
      color: var(--warn);
    }
    table {
      width: 100%;
      margin-bottom: 12px;
      border-collapse: collapse;
      font-size: 13px;
    }
    th,
    td {
      padding: 5px 12px 5px 0;
      border-bottom: 1px solid var(--line);
      text-align: left;
      vertical-align: baseline;
    }
    :not(pre) > code {
      white-space: nowrap;
    }
    pre {
      overflow-wrap: anywhere;
    }
    /* This link acts on the page, so it must not look like one that leaves it. */
    a[href^="#"] {
      padding: 1px 4px;
      border-radius: 5px;
      background: var(--chosen);
      text-decoration: underline dotted;
      text-underline-offset: 3px;
      box-decoration-break: clone;
    }
    a[href^="#"]:hover {
      text-decoration-style: solid;
    }
    a[href^="#"] > code {
      padding: 0;
      background: none;
    }
    a[href^="#host:"]::before {
      content: "";
      display: inline-block;
      width: 8px;
      height: 9px;
      margin: 0 5px 0 2px;
      background: currentColor;
      clip-path: polygon(0 0, 100% 50%, 0 100%);
    }
    a[href^="http"] {
      color: inherit;
      text-decoration-color: var(--muted);
      text-underline-offset: 3px;
    }
  }
</style>
