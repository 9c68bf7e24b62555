<!-- Calls the tools that a View offers to its host. -->
<script lang="ts">
  import { sampleArguments } from "../../recording/sample-arguments";
  import { messageOf } from "../../values/error-message";
  import { isObject, tryParse } from "../../values/json";
  import JsonTree from "../parts/JsonTree.svelte";
  import type { Timeline } from "../state/timeline.svelte";

  const { timeline }: { timeline: Timeline } = $props();
  let position = $state(0);
  const tool = $derived(timeline.viewTools[position] ?? timeline.viewTools[0]);
  let text = $derived(tool ? JSON.stringify(sampleArguments(tool.inputSchema).arguments, null, 2) : "");
  let answer = $state.raw<Promise<unknown>>();

  async function call(name: string): Promise<unknown> {
    const given = tryParse(text);
    if (!isObject(given)) throw new Error("The arguments must be a JSON object.");
    timeline.goLive();
    return timeline.player?.session.bridge.callTool({ name, arguments: given });
  }
</script>

<section>
  <h2>The View's own tools</h2>
  {#if tool && timeline.playback.phase !== "closed"}
    <div>
      <select class="button" aria-label="The View's tool" bind:value={position}>
        {#each timeline.viewTools as { name }, index (index)}<option value={index}>{name}</option>{/each}
      </select>
      <button class="button" onclick={() => (answer = call(tool.name))}>Call</button>
    </div>
    {#if tool.description}<p class="hint">{tool.description}</p>{/if}
    <textarea class="field" rows="3" aria-label="Its arguments" spellcheck="false" bind:value={text}
    ></textarea>
    {#await answer then value}
      {#if value}<JsonTree {value} />{/if}
    {:catch error}
      <p class="hint" role="alert">{messageOf(error)}</p>
    {/await}
  {:else}
    <p class="hint">This View offers no tools.</p>
  {/if}
</section>

<style>
  div {
    display: flex;
    gap: 6px;
  }
  select {
    flex: 1;
  }
</style>
