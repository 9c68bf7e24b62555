<!-- A chat, with the View in its place. -->
<script lang="ts">
  import { describeInput } from "../../report/report";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import { frameWidthOf } from "../state/host-settings";
  import type { Playground } from "../state/playground.svelte";
  import CallHeading from "./CallHeading.svelte";
  import ChatTurns from "./ChatTurns.svelte";
  import Comparison from "./Comparison.svelte";
  import Grip from "./Grip.svelte";
  import PastBanner from "./PastBanner.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";
  import Window from "./Window.svelte";

  const { playground }: { playground: Playground } = $props();
  const { timeline, plannedCall, problem, checking } = $derived(playground);
  const { cursor, playback } = $derived(timeline);
  const findings = $derived(
    cursor.findings.filter(({ event }) => (event ?? cursor.length - 1) === cursor.at),
  );
  const compared = $derived(findings.find(({ snapshots }) => snapshots?.length === 2)?.snapshots);
  const width = $derived(timeline.saved ? cursor.outline.snapshots[0]?.width : frameWidthOf(playground.host));
</script>

<section aria-label="Stage">
  {#if timeline.inPast}<PastBanner {playground} />{/if}
  <div class="scroller">
    <div class="chat" style:max-width={width && !compared ? `${width + 2}px` : undefined}>
      {#if problem}<ProblemNote {problem} />{/if}
      {#each findings as { rule, message }, index (index)}
        <p class="finding"><code>{rule}</code>{message}</p>
      {/each}
      {#if compared}<Comparison snapshots={compared} />{/if}
      <div class={["call", { aside: compared }]} hidden={!plannedCall && !timeline.saved}>
        <CallHeading {playground} />
        <Window {playground} />
        {#if !timeline.inPast && !checking}<Grip {playground} />{/if}
      </div>
      <ChatTurns {cursor} />
      {#if plannedCall && !timeline.saved}
        <p class="hint source">
          {describeInput({
            ...plannedCall.input,
            deltas: Math.max(plannedCall.input.deltas, playback.position),
          })}
        </p>
      {:else if !timeline.saved}
        <p class="empty">
          {problem ? "Choose an example, or open your app." : playground.connection ? "" : "Connecting…"}
        </p>
      {/if}
    </div>
  </div>
</section>
<QuestionDialog questions={playground.questions} />

<style>
  section {
    position: relative;
    display: flex;
    flex-direction: column;
    min-height: 0;
    container-type: inline-size;
  }
  .scroller {
    flex: 1;
    padding: clamp(8px, 1.4vw, 20px);
    overflow-y: auto;
    /* Or a scroll bar that comes and goes would resize the View. */
    scrollbar-gutter: stable;
  }
  .chat {
    display: flex;
    flex-direction: column;
    gap: 12px;
    max-width: 1200px;
    margin: auto;
  }
  .call {
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    box-shadow: 0 2px 12px rgb(0 0 0 / 5%);
  }
  /* The live View keeps its size meanwhile. */
  .aside {
    height: 0;
    overflow: hidden;
    visibility: hidden;
  }
  .finding {
    margin: 0;
    padding: 10px 14px;
    border-radius: 10px;
    background: var(--bad-wash);
    font-size: 13px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;

    code {
      display: block;
      color: var(--bad);
      font-weight: 700;
    }
  }
  .source {
    text-align: center;
  }
</style>
