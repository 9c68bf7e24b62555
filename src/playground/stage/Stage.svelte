<!-- A chat, with the View in its place. -->
<script lang="ts">
  import { describeInput } from "../../report/report";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import { frameWidthOf } from "../state/host-settings";
  import type { Workbench } from "../state/workbench.svelte";
  import CallHeading from "./CallHeading.svelte";
  import ChatTurns from "./ChatTurns.svelte";
  import Comparison from "./Comparison.svelte";
  import Grip from "./Grip.svelte";
  import PastBanner from "./PastBanner.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";
  import Window from "./Window.svelte";

  const { workbench }: { workbench: Workbench } = $props();
  const { deck, playing, problem, checking } = $derived(workbench);
  const { trail, playback } = $derived(deck);
  const remarks = $derived(trail.remarks.filter(({ event }) => (event ?? trail.length - 1) === trail.at));
  const compared = $derived(remarks.find(({ snapshots }) => snapshots?.length === 2)?.snapshots);
  const width = $derived(deck.visited ? trail.outline.snapshots[0]?.width : frameWidthOf(workbench.host));
</script>

<section aria-label="Stage">
  {#if deck.inPast}<PastBanner {workbench} />{/if}
  <div class="scroller">
    <div class="chat" style:max-width={width && !compared ? `${width + 2}px` : undefined}>
      {#if problem}<ProblemNote {problem} />{/if}
      {#each remarks as { rule, message }, index (index)}
        <p class="remark"><code>{rule}</code>{message}</p>
      {/each}
      {#if compared}<Comparison snapshots={compared} />{/if}
      <div class={["call", { aside: compared }]} hidden={!playing && !deck.visited}>
        <CallHeading {workbench} />
        <Window {workbench} />
        {#if !deck.inPast && !checking}<Grip {workbench} />{/if}
      </div>
      <ChatTurns {trail} />
      {#if playing && !deck.visited}
        <p class="hint source">
          {describeInput({ ...playing.input, deltas: Math.max(playing.input.deltas, playback.position) })}
        </p>
      {:else if !deck.visited}
        <p class="empty">
          {problem ? "Choose an example, or open your app." : workbench.connection ? "" : "Connecting…"}
        </p>
      {/if}
    </div>
  </div>
</section>
<QuestionDialog questions={workbench.questions} />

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
  .remark {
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
