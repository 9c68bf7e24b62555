const CLIPPED_AWAY = /^(inset\((50|100)%\)|circle\(0(px|%)|rect\(([01]px(, )?){4}\))/;
const FAR_OFF = -1000;

/** Whether an element is kept out of sight on purpose: for screen readers, or to be measured. */
export function isVisuallyHidden(style: CSSStyleDeclaration, box: DOMRect): boolean {
  if (CLIPPED_AWAY.test(style.clipPath)) return true;
  if (!["absolute", "fixed"].includes(style.position)) return false;
  const above = parseFloat(style.top) <= FAR_OFF && box.bottom < 0;
  const beside = parseFloat(style.left) <= FAR_OFF && box.right < 0;
  // An off-screen element with no height may only anchor its children, which may well be in sight.
  return CLIPPED_AWAY.test(style.clip) || ((above || beside) && box.height > 0);
}
