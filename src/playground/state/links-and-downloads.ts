// Handles a View's requests to open links and download files. Both leave the page, so each needs the user's consent.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { ProtocolError, type EmbeddedResource, type ResourceLink } from "@modelcontextprotocol/client";
import { DENIED } from "../../host/gate";
import type { LinkHandlers } from "../../host/view-requests";
import { excerpt } from "../../values/excerpt";
import { saveFile } from "../parts/save-file";
import type { Connection } from "./connection";
import type { Questions } from "./questions.svelte";

const WEB_ADDRESS = /^(https?|mailto):/i;

export function linkAndDownloadHandlers(questions: Questions, { server }: Connection): LinkHandlers {
  async function agree(title: string, subject: string, yes: string): Promise<void> {
    // A request is refused while another question is open, so that a View cannot flood the page with dialogs.
    const question = { title, subject, text: "The View asks for it.", yes, no: "Refuse" };
    if (questions.current || !(await questions.confirm(question)))
      throw new ProtocolError(DENIED, "The user refused.");
  }

  async function openLink(url: string): Promise<void> {
    if (!WEB_ADDRESS.test(url) || !URL.canParse(url)) throw new ProtocolError(DENIED, "Invalid URL");
    await agree("Open this link?", excerpt(new URL(url).href, 600), "Open");
    open(url, "_blank", "noopener,noreferrer");
  }

  async function download(item: EmbeddedResource | ResourceLink): Promise<void> {
    const { uri } = item.type === "resource" ? item.resource : item;
    if (item.type === "resource_link" && WEB_ADDRESS.test(uri)) return openLink(uri);
    const name = excerpt(uri.slice(uri.lastIndexOf("/") + 1)) || "download";
    await agree("Download this file?", name, "Download");
    const [resource] =
      item.type === "resource" ? [item.resource] : (await server.client.readResource({ uri })).contents;
    if (!resource) throw new ProtocolError(DENIED, "Invalid content");
    saveFile(name, "text" in resource ? resource.text : fromBase64(resource.blob));
  }

  return {
    async onopenlink({ url }) {
      await openLink(url);
      return {};
    },
    async ondownloadfile({ contents }) {
      for (const item of contents) await download(item);
      return {};
    },
  };
}
