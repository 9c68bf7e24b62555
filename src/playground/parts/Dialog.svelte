<!-- A modal dialog that is open for as long as this component is rendered. -->
<script lang="ts">
  import { X } from "lucide";
  import type { Snippet } from "svelte";
  import IconButton from "./IconButton.svelte";

  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }
</script>

<dialog {@attach show} aria-labelledby={id} {onclose}>
  <div>
    <h2 {id}>{title}</h2>
    <IconButton icon={X} label="Close" onclick={onclose} />
  </div>
  {@render children()}
</dialog>

<style>
  dialog {
    width: 520px;
    padding: 14px 20px 20px;
    border: 1px solid var(--line);
    border-radius: 14px;
    background: var(--surface);
    box-shadow: 0 24px 64px rgb(0 0 0 / 25%);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(10 10 20 / 40%);
  }
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin: 0 -8px 6px 0;
  }
  h2 {
    margin: 0;
    font-size: 16px;
    overflow-wrap: anywhere;
  }
</style>
