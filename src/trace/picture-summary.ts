import { excerpt } from "../values/excerpt";
import { hash } from "../values/hash";
import { busySign } from "./busy";
import type { Picture, PictureNode } from "./picture";
import { VolatileNodes } from "./picture-diff";

/** What is kept of the many pictures that are taken in mid-stream. */
export interface PictureSummary {
  /** Equal for pictures that look the same. */
  fingerprint: number;
  /** How many pieces of content were not there before the stream. */
  fresh: number;
  busy: boolean;
  /** Texts that hold `undefined`, `NaN` or `[object Object]`. */
  placeholders: string[];
  /** Texts that read or are marked as errors. */
  errors: string[];
}

/** Matches the signs of a missing value. That includes `xNaN`, but not `isNaN`. */
export const PLACEHOLDER_TEXT = /undefined|(?<![A-Za-z]{2})NaN|\[object Object\]/g;
export const ERROR_TEXT = /error\b|\b(invalid|failed|exception|erreur|fehler)\b|エラー|错误|오류|ошибка/iu;
const MAX_TEXTS = 3;

/** Sums up pictures against two that were taken, a moment apart, before the stream began. */
export function summarizer(waiting: Picture, later: Picture): (picture: Picture) => PictureSummary {
  const keyOf = ({ text, looks }: PictureNode): string => text || looks;
  const known = new Set([...waiting.nodes, ...later.nodes].map(keyOf));
  const unsteady = new VolatileNodes().learn(waiting, later);

  return (picture) => {
    const steady = picture.nodes.filter((node) => node.ink && !unsteady.covers(node));
    const fresh = steady.filter((node) => node.ink === "content" && !known.has(keyOf(node)));
    const texts = (matches: (node: PictureNode) => unknown): string[] =>
      fresh
        .filter((node) => node.text && matches(node))
        .slice(0, MAX_TEXTS)
        .map(({ text }) => excerpt(text, 2000));
    return {
      fingerprint: hash(steady.map(({ text, looks }) => text + looks).join()),
      fresh: fresh.length,
      busy: busySign(picture, { waiting: picture }) !== undefined,
      placeholders: texts(({ text }) => text.match(PLACEHOLDER_TEXT)),
      errors: texts(({ text, alert }) => alert || ERROR_TEXT.test(text)),
    };
  };
}
