import type { Picture, PictureNode } from "./picture";

/** A whole text that announces work, in the languages in which Views are mostly written. */
const LOADING_TEXT =
  /^\P{L}*(loading|waiting|please wait|fetching|rendering|connecting|initiali[sz]ing|processing|cargando|carregando|chargement|caricamento|wird geladen|lädt|загрузка|読み込み中|加载中|載入中|로딩 ?중|불러오는 중)/iu;
const TRAILS_OFF = /(…|\.\.\.)$/;
const FEW_NODES = 3;

/**
 * The element that makes a View look as if it were still loading. `waiting` is a picture from before any data, and
 * `working` one from before the result: a spinner or a "Loading…" that is in neither came with the result, and is content.
 */
export function busySign(picture: Picture, waiting?: Picture, working?: Picture): PictureNode | undefined {
  const earlier = [...(waiting?.nodes ?? []), ...(working?.nodes ?? [])];
  const firstTexts = new Set(waiting?.nodes.map((node) => node.text));
  const ink = picture.nodes.filter((node) => node.ink);
  const nothingNew =
    picture.nodes.length === waiting?.nodes.length && ink.every((node) => firstTexts.has(node.text));
  // On a bare, unchanged page a weak sign is enough, whatever the language.
  const bare = nothingNew && ink.length <= FEW_NODES;

  return picture.nodes.find(({ text, activity }) => {
    if (activity === "declared" || activity === "spinner")
      return earlier.some((node) => node.activity === activity);
    const announces = LOADING_TEXT.test(text) && (TRAILS_OFF.test(text) || bare);
    if (announces && earlier.some((node) => node.text === text)) return true;
    return bare && (activity === "animated" || TRAILS_OFF.test(text));
  });
}
