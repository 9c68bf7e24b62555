import { placeOf, type Picture, type PictureNode } from "./picture";

/** A whole text that announces work, in the languages in which Views are mostly written. */
const LOADING_TEXT =
  /^\P{L}*(loading|waiting(?! for your?\b)|please wait|fetching|generating|searching|rendering|connecting|initiali[sz]ing|processing|cargando|carregando|chargement|caricamento|wird geladen|lädt|загрузка|読み込み中|加载中|載入中|로딩 ?중|불러오는 중)/iu;
const TRAILS_OFF = /(…|\.\.\.)$/;
/** On these controls an ellipsis means "there is more to choose", and not "loading". */
const CONTROL = /\/(select|button|summary|a):/;
const FEW_NODES = 3;

/** What is known of a View from before its result. */
export interface BeforeResult {
  /** A picture from before any data. */
  waiting?: Picture;
  /** A picture from after the input. */
  working?: Picture;
  /** Whether a text comes from the call's data. Such a text says nothing about the View's state. */
  isData?(text: string): boolean;
}

/**
 * The element that makes a View look as if it were still loading. It must have been there before the result: a
 * spinner or a "Loading…" that came with the result is content.
 */
export function busySign(
  picture: Picture,
  { waiting, working, isData }: BeforeResult,
): PictureNode | undefined {
  const earlier = [...(waiting?.nodes ?? []), ...(working?.nodes ?? [])];
  const firstTexts = new Set(waiting?.nodes.map((node) => node.text));
  const ink = picture.nodes.filter((node) => node.ink);
  const nothingNew =
    picture.nodes.length === waiting?.nodes.length && ink.every((node) => firstTexts.has(node.text));
  // On a bare, unchanged page a weak sign is enough, whatever the language.
  const bare = nothingNew && ink.length <= FEW_NODES;

  return picture.nodes.find((node) => {
    const { text, activity } = node;
    if (activity === "declared" || activity === "spinner")
      return earlier.some((other) => movesAlike(node, other));
    const words = TRAILS_OFF.test(text) || bare ? LOADING_TEXT.exec(text)?.[1] : undefined;
    const stayed = earlier.some((other) => other.text === text);
    // A text that was shown before any data is the View's own, unless the data holds that whole text too.
    if (words && stayed && !isData?.(firstTexts.has(text) ? text : words)) return true;
    return bare && (activity === "animated" || (TRAILS_OFF.test(text) && !isData?.(text)));
  });
}

/**
 * Finds a sign of loading in any language and markup: an animation or a text that ends in an ellipsis, which
 * the `usual` run shows before its result and not after.
 */
export function transientBusySign(
  picture: Picture,
  usual: { before: Picture[]; after: Picture },
): PictureNode | undefined {
  return picture.nodes.find((node) => {
    const trailsOff = TRAILS_OFF.test(node.text) && !CONTROL.test(node.path);
    const isIn = ({ nodes }: Picture): boolean =>
      nodes.some((other) => (node.activity ? movesAlike(node, other) : other.text === node.text));
    return (node.activity || trailsOff) && usual.before.some(isIn) && !isIn(usual.after);
  });
}

function movesAlike(one: PictureNode, other: PictureNode): boolean {
  return one.activity === other.activity && placeOf(one) === placeOf(other);
}
