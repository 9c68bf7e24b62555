<script lang="ts">
  import { ChevronLeft, ChevronRight, Moon, Sun } from "lucide";
  import logo from "../../playground/logo.svg";
  import IconButton from "../../playground/parts/IconButton.svelte";
  import type { Playground } from "../../playground/state/playground.svelte";
  import Contents from "./Contents.svelte";
  import type { Course } from "./course.svelte";

  const { course, playground }: { course: Course; playground: Playground } = $props();
  const { previous, next } = $derived(course);
  const dark = $derived(playground.host.theme === "dark");
</script>

<header>
  <a class="home" href="./" aria-label="Viewlab playground">
    <img src={logo} alt="" width="26" height="26" /><b>Viewlab</b>
  </a>
  <nav aria-label="Lessons">
    <IconButton
      icon={ChevronLeft}
      label="Previous lesson"
      disabled={!previous}
      onclick={() => (location.hash = previous?.slug ?? "")}
    />
    <Contents {course} />
    <IconButton
      icon={ChevronRight}
      label="Next lesson"
      disabled={!next}
      onclick={() => (location.hash = next?.slug ?? "")}
    />
  </nav>
  <a class="button quiet playground" href="./">Playground</a>
  <IconButton
    icon={dark ? Sun : Moon}
    label="Dark theme"
    aria-pressed={dark}
    onclick={() => playground.setHost({ theme: dark ? "light" : "dark" })}
  />
</header>

<style>
  header {
    display: flex;
    align-items: center;
    gap: 2px;
    padding: 8px clamp(8px, 1.4vw, 14px);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .home {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-right: clamp(2px, 1vw, 14px);
    color: inherit;
    font-size: 16px;
    text-decoration: none;
  }
  nav {
    display: flex;
    flex: 1;
    gap: 2px;
    min-width: 0;
  }
  @media (width < 800px) {
    b,
    .playground {
      display: none;
    }
  }
</style>
