<script lang="ts">
  import { onDestroy } from "svelte";
  import { messageOf } from "../../values/error-message";
  import Dialog from "../parts/Dialog.svelte";
  import ProblemNote from "../parts/ProblemNote.svelte";
  import type { SignInRoute } from "./sign-in-route";

  interface Props {
    route: SignInRoute;
    reason: string;
    onclose: (signedIn: boolean) => void;
  }

  const { route, reason, onclose }: Props = $props();
  let clientId = $state("");
  let problem = $state<string>();
  let attempt = $state.raw<AbortController>();

  onDestroy(() => attempt?.abort());

  /** The button stays enabled during an attempt, because a page cannot always tell that its pop-up was closed. */
  async function signIn(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    attempt?.abort();
    // Browsers allow a new window only during the click, so it opens before its address is known.
    const popup = open("", "_blank", "popup,width=520,height=720");
    [attempt, problem] = [undefined, undefined];
    if (!popup) {
      problem = "The browser blocked the sign-in window. Allow pop-ups for this page.";
      return;
    }
    // The sign-in page is untrusted, and could use `opener` to navigate this page.
    popup.opener = null;
    const { signal } = (attempt = new AbortController());
    try {
      await route.signIn({
        visit: (address) => popup.location.replace(address),
        clientId: clientId.trim(),
        signal,
      });
      if (!signal.aborted) onclose(true);
    } catch (error) {
      if (!signal.aborted) [attempt, problem] = [undefined, messageOf(error)];
    }
    popup.close();
  }
</script>

<Dialog title="Sign in to this server?" onclose={() => onclose(false)}>
  <form onsubmit={signIn}>
    {#if route.own}<pre class="well">{route.own.server}</pre>{/if}
    <p>{reason}</p>
    <p class="hint">
      {route.own
        ? "The tokens stay in this page's memory, until you reload it or open something else."
        : "The viewlab command keeps the tokens until you run viewlab logout. This page never sees them."}
    </p>
    {#if route.own}
      <details>
        <summary>Use your own client</summary>
        <p class="hint">Register it without a secret, and with this redirect address:</p>
        <pre class="well">{route.own.redirectUrl}</pre>
        <input class="field" aria-label="Client id" placeholder="Client id" bind:value={clientId} />
      </details>
    {/if}
    {#if problem}<ProblemNote problem={{ text: problem }} />{/if}
    <div>
      <span class="hint" role="status">{attempt ? "Waiting for you in the other window…" : ""}</span>
      <button type="button" class="button" onclick={() => onclose(false)}>Not now</button>
      <button class="button primary">{attempt ? "Start again" : "Sign in"}</button>
    </div>
  </form>
</Dialog>

<style>
  form {
    display: grid;
    gap: 10px;
  }
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  summary {
    font-size: 13px;
    cursor: pointer;
  }
  details > :not(summary) {
    margin-top: 6px;
  }
  input {
    width: 100%;
  }
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;

    > span {
      flex: 1;
    }
  }
</style>
