<script lang="ts">
  import Dialog from "../parts/Dialog.svelte";
  import type { Questions } from "../state/questions.svelte";

  const { questions }: { questions: Questions } = $props();
  const question = $derived(questions.current);
</script>

{#key question}
  {#if question}
    <Dialog title={question.title} onclose={() => questions.answer("no")}>
      {#if question.subject}<pre class="well">{question.subject}</pre>{/if}
      <p>{question.text}</p>
      <div>
        <button class="button" onclick={() => questions.answer("no")}>{question.no}</button>
        {#if question.always}
          <button class="button" onclick={() => questions.answer("always")}>{question.always}</button>
        {/if}
        <button class="button primary" onclick={() => questions.answer("yes")}>{question.yes}</button>
      </div>
    </Dialog>
  {/if}
{/key}

<style>
  p {
    margin: 8px 0 16px;
    color: var(--muted);
  }
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: 8px;
  }
</style>
