import { hash } from "../values/hash";
import { withoutOwnOrigin } from "./describe";

const MAX_LOOK_LENGTH = 200;

/** Drops what is absent, generated references and float noise, and shortens what is long. */
export function tidy(looks: (string | false)[]): string[] {
  return looks
    .filter((look): look is string => Boolean(look))
    .map((look) =>
      withoutOwnOrigin(look)
        .replace(/url\("?#[^)]*\)|blob:\S+|(?<=^href: )#.*/g, "#")
        .replace(/-?\d*\.\d+(e-\d+)?/g, (number) => String(Math.round(Number(number) * 10) / 10)),
    )
    .map((look) =>
      look.length > MAX_LOOK_LENGTH ? `${look.slice(0, 40)}…${hash(look).toString(36)}` : look,
    );
}
