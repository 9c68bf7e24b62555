<!--
  Shows the result's summary as HTML.
  Expect: Markup in structuredContent.summary became a live element inside <p>
-->
<script>
  import { App } from "@modelcontextprotocol/ext-apps";

  let summary = $state("No list");

  const app = new App({ name: "specimen", version: "1" });
  app.ontoolresult = ({ isError, structuredContent }) =>
    (summary = isError ? "That failed." : (structuredContent?.summary ?? "Done."));
  app.onteardown = () => ({});
  app.connect();
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -- This is the fault. -->
<p>{@html summary}</p>
