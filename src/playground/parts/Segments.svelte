<!-- A segmented control: one choice out of a few options, all of them visible. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    options: Partial<Record<Value, string>>;
    value: Value;
    unavailable?: Value[];
  }

  let { label, options, value = $bindable(), unavailable = [] }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each Object.entries(options) as [Value, string][] as [option, text] (option)}
    <button
      type="button"
      aria-pressed={option === value}
      disabled={unavailable.includes(option)}
      onclick={() => (value = option)}
    >
      {text}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    width: fit-content;
    padding: 2px;
    border-radius: 8px;
    background: var(--raised);
  }
  button {
    height: 26px;
    padding: 0 9px;
    border: 0;
    border-radius: 6px;
    background: none;
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
  [aria-pressed="true"] {
    background: var(--surface);
    box-shadow: 0 1px 2px rgb(0 0 0 / 12%);
    color: var(--text);
  }
</style>
