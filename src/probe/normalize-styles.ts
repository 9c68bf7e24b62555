import { hash } from "../values/hash";
import { withoutOwnOrigin } from "./describe";

const MAX_STYLE_LENGTH = 200;

/**
 * Makes style declarations comparable: drops absent ones, masks generated references, rounds numbers, and
 * shortens long values with a hash.
 */
export function normalizeStyles(styles: (string | false)[]): string[] {
  return styles
    .filter((style): style is string => Boolean(style))
    .map((style) =>
      withoutOwnOrigin(style)
        .replace(/url\("?#[^)]*\)|blob:\S+|(?<=^href: )#.*/g, "#")
        .replace(/-?\d*\.\d+(e-\d+)?/g, (number) => String(Math.round(Number(number) * 10) / 10)),
    )
    .map((style) =>
      style.length > MAX_STYLE_LENGTH ? `${style.slice(0, 40)}…${hash(style).toString(36)}` : style,
    );
}
