<script lang="ts">
  let dialog: HTMLDialogElement;
  let asked = $state("");
  let lastAnswer: Promise<unknown> = Promise.resolve();

  /** One question at a time. */
  export function ask(name: string): Promise<boolean> {
    const answer = lastAnswer.then(async () => {
      asked = name;
      dialog.returnValue = "";
      dialog.showModal();
      await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
      return dialog.returnValue === "allow";
    });
    lastAnswer = answer;
    return answer;
  }
</script>

<dialog bind:this={dialog} aria-labelledby="consent-title">
  <form method="dialog">
    <h2 id="consent-title">Call <code>{asked}</code>?</h2>
    <p>It is not marked read-only, so it may have side effects.</p>
    <button class="button">Don't call</button>
    <button class="button primary" value="allow">Call it</button>
  </form>
</dialog>

<style>
  dialog {
    max-width: 420px;
    padding: 20px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    color: inherit;
  }
  h2 {
    margin: 0;
    font-size: 16px;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0 16px;
    color: var(--muted);
  }
</style>
