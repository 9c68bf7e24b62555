/** One call in a stack. Lines and columns count from 1. */
export interface Frame {
  /** The script's URL, or the name that the proxy gave an inline script. */
  script: string;
  line: number;
  column: number;
}

/** Chromium writes `at name (script:1:2)` or `at script:1:2`, and the other browsers `name@script:1:2`. */
const FRAME = /^(?:\s+at (?:[^(]* \(|async )?|[^\s@]*@)(\S+):(\d+):(\d+)\)?$/;

/** The innermost call comes first. A stack begins with the error's message, which may have many lines. */
export function framesOf(stack: string): Frame[] {
  return stack.split("\n").flatMap((text) => {
    const [, script, line, column] = FRAME.exec(text) ?? [];
    return script && Number(line) > 0 ? { script, line: Number(line), column: Number(column) || 1 } : [];
  });
}
