<!--
  A component on the SDK, with a guard for each field and each part of the result.
  Resembles: partials/no-errors, result/degraded, teardown/handled
-->
<script>
  import { App, applyDocumentTheme } from "@modelcontextprotocol/ext-apps";

  let list = $state({});
  let status = $state("Loading…");

  const app = new App({ name: "specimen", version: "1" });
  app.ontoolinputpartial = app.ontoolinput = (params) => (list = params.arguments ?? {});
  app.ontoolresult = ({ isError, structuredContent }) =>
    (status = isError ? "That failed." : (structuredContent?.summary ?? "Done."));
  app.ontoolcancelled = () => (status = "Cancelled.");
  app.onhostcontextchanged = ({ theme }) => theme && applyDocumentTheme(theme);
  app.onteardown = () => ({});
  app.connect().then(() => applyDocumentTheme(app.getHostContext().theme));
</script>

<h1>{list.title}</h1>
<ul>
  {#each list.items ?? [] as { name, count }, index (index)}
    <li>{count} {name}</li>
  {/each}
</ul>
<p>{status}</p>
