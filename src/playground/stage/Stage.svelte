<!-- A mock chat, with the View where a host would show it. -->
<script lang="ts">
  import ProblemNote from "../parts/ProblemNote.svelte";
  import { frameWidthOf } from "../state/host-settings";
  import type { Playground } from "../state/playground.svelte";
  import CallHeading from "./CallHeading.svelte";
  import CallNote from "./CallNote.svelte";
  import ChatTurns from "./ChatTurns.svelte";
  import Comparison from "./Comparison.svelte";
  import ResizeHandle from "./ResizeHandle.svelte";
  import InputNote from "./InputNote.svelte";
  import PastBanner from "./PastBanner.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";
  import ViewArea from "./ViewArea.svelte";

  const { playground }: { playground: Playground } = $props();
  const { timeline, plannedCall, problem, checking, host, fileName } = $derived(playground);
  const { cursor, saved } = $derived(timeline);
  const findings = $derived(
    cursor.findings.filter(({ event }) => (event ?? cursor.length - 1) === cursor.at),
  );
  const compared = $derived(findings.find(({ snapshots }) => snapshots?.length === 2)?.snapshots);
  /** The width of the left and right borders around the call, added together. */
  const BORDER = 2;
  let room = $state(Infinity);
  const width = $derived(saved ? cursor.outline.snapshots[0]?.width : frameWidthOf(host));
  /** A width that the user set is kept even if it does not fit. A profile's width shrinks, as in a narrow window. */
  const isExact = $derived(!saved && !checking && host.width !== undefined);
  const lacksRoom = $derived(!!plannedCall && !saved && !checking && !!width && width + BORDER > room);
  const calledName = $derived(plannedCall?.call.name);
</script>

<section aria-label="Stage">
  {#if timeline.inPast}<PastBanner {playground} />{/if}
  <div class="scroller">
    <div class="notes" bind:clientWidth={room}>
      {#if problem}<ProblemNote {problem} />{:else if !saved}<CallNote {playground} />{/if}
      {#each findings as { rule, message }, index (index)}
        <p class="finding"><code>{rule}</code>{message}</p>
      {/each}
      {#if plannedCall && !saved && calledName !== plannedCall.tool.name}
        <p role="note">
          This stream calls <code>{calledName}</code>, but is played into
          <code>{plannedCall.tool.name}</code>.
        </p>
      {/if}
      {#if lacksRoom}
        <p class="hint" role="note">
          {isExact
            ? `The View is ${width} px wide, more than the stage. Scroll sideways for the rest.`
            : `The stage has room for ${room - BORDER} of this host's ${width} px. For the full width, set it in the Host panel.`}
        </p>
      {/if}
    </div>
    <div
      class="chat"
      style:max-width={width && !compared ? `${width + BORDER}px` : undefined}
      style:min-width={width && isExact ? `${width + BORDER}px` : undefined}
    >
      {#if compared}<Comparison snapshots={compared} />{/if}
      <div class={["call", { aside: compared }]} hidden={!plannedCall && !saved}>
        <CallHeading {playground} />
        <ViewArea {playground} />
        {#if !timeline.inPast && !checking}<ResizeHandle {playground} />{/if}
      </div>
      <ChatTurns {cursor} />
      {#if plannedCall && !saved}
        <InputNote {playground} planned={plannedCall} />
      {:else if !saved}
        <p class="empty">
          {fileName
            ? `${fileName} has no failure to show here. Its results are in Checks.`
            : problem
              ? "Choose an example, or open your app."
              : "Connecting…"}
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
    overflow: auto;
    /* Without this, a scroll bar that comes and goes would resize the View. */
    scrollbar-gutter: stable;
  }
  .notes {
    position: sticky;
    left: 0;

    > :global(*) {
      max-width: 1200px;
      margin: 0 auto 12px;
    }
    > .hint {
      text-align: center;
    }
  }
  [role="note"]:not(.hint) {
    padding: 10px 14px;
    border-radius: 10px;
    background: var(--warn-wash);
    font-size: 13px;
    overflow-wrap: anywhere;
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
  /* The live View keeps its size while a comparison is shown in its place. */
  .aside {
    height: 0;
    overflow: hidden;
    visibility: hidden;
  }
  .finding {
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
</style>
