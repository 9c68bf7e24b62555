import { beforePicture, picture } from "../../scenarios/steps";
import { unstyled, variant } from "../../scenarios/variants";
import { describeControl, describeNode, rectOf, type Picture, type PictureNode } from "../../trace/picture";
import { between } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { excerpt } from "../../values/excerpt";
import { pictureIn, sourcesOf, viewportIn } from "../evidence";
import { withoutDirectory } from "../host-limits";
import type { Evidence, Rule } from "../rule";
import { describeScroller, scrollersIn, type Scroller } from "../scrollers";
import { leftInline, TOLERANCE } from "../size/inline";
import { failIfAny, type Fault } from "../verdict";

const CLAUDE_MAX_HEIGHT = 500;
/** OpenAI's limit is the height of a phone's viewport, for which it gives no figure. No phone's is taller than this. */
const TALLEST_PHONE = 1000;
const MIN_TARGET = 44;
/** Rounding, or a glyph that sticks out of its line, makes a box scroll by a few pixels. */
const LEAST_SCROLL = 8;
/** Viewlab cannot make these media queries answer as they do on a touch screen. */
const TOUCH_QUERY = /pointer:\s*(coarse|fine)|hover:\s*none/;

export const design: Rule = {
  id: "directory/design",
  level: "note",
  summary: "The View follows the directory's design rules, as far as they can be measured.",
  needs: ["code", "result", "answers", "styles"],
  notUnder: withoutDirectory,
  async judge(evidence) {
    const forClaude = evidence.host.directory === "anthropic";
    const directory = forClaude ? "Claude's directory" : "ChatGPT's directory";
    const faults = [
      await nestedScrolling(evidence, directory),
      await (forClaude ? tallerThanClaudeAllows(evidence) : tallerThanAPhone(evidence)),
      forClaude ? await smallTargets(evidence) : undefined,
      await lowContrast(evidence, directory),
    ];
    return failIfAny(faults.filter((fault) => !!fault));
  },
};

function inlinePicture(trace: Trace): Picture | undefined {
  const event = pictureIn(trace, "final");
  return leftInline(between(trace, undefined, event)) ? undefined : event.picture;
}

function faultAt(trace: Trace, message: string): Fault {
  return { message, trace, event: pictureIn(trace, "final") };
}

async function nestedScrolling({ suite, traceOf }: Evidence, directory: string): Promise<Fault | undefined> {
  const scrollerIn = (trace: Trace): Scroller | undefined => {
    const shown = inlinePicture(trace);
    return shown && scrollersIn(shown).find(({ hidden }) => hidden >= LEAST_SCROLL);
  };
  const usual = await traceOf(suite.inline(suite.plain));
  // A picture without a viewport records no scrollers either, and so cannot show that there are none.
  viewportIn(usual, pictureIn(usual, "final"));
  if (!scrollerIn(usual)) return undefined;
  // Scrolling is fine where the host limits the height, so the View is checked again without a limit.
  const trace = await traceOf(suite.unbounded);
  const scroller = scrollerIn(trace);
  return (
    scroller &&
    faultAt(
      trace,
      `Inline, and with no limit on its height, ${describeScroller(scroller)}. ${directory} asks for no scrolling inside an inline View. Show the first few items, and offer the rest in fullscreen or behind a button.`,
    )
  );
}

async function tallerThanClaudeAllows({ suite, traceOf }: Evidence): Promise<Fault | undefined> {
  for (const scenario of [suite.inline(suite.plain), suite.moves]) {
    const trace = await traceOf(scenario);
    const height = inlinePicture(trace)?.frameHeight ?? 0;
    if (scenario.setting.container.height !== undefined || height <= CLAUDE_MAX_HEIGHT + TOLERANCE) continue;
    return faultAt(
      trace,
      `Inline, in a frame ${scenario.setting.container.width} px wide, it is ${height} px tall. Claude's directory asks for ${CLAUDE_MAX_HEIGHT} px at most. Show a summary inline, and the rest in fullscreen.`,
    );
  }
  return undefined;
}

async function tallerThanAPhone({ suite, traceOf }: Evidence): Promise<Fault | undefined> {
  const trace = await traceOf(suite.moves);
  const height = inlinePicture(trace)?.inkBottom ?? 0;
  if (height <= TALLEST_PHONE) return undefined;
  return faultAt(
    trace,
    `Inline, in a frame ${suite.moves.setting.container.width} px wide, its content is ${height} px tall. ChatGPT's directory asks that an inline View be no taller than a phone's screen. Show a summary inline, and the rest in fullscreen.`,
  );
}

async function smallTargets({ suite: { moves }, view, traceOf }: Evidence): Promise<Fault | undefined> {
  const narrow = await traceOf(moves);
  if (tooSmallIn(narrow).length === 0) return undefined;
  if (sourcesOf(view, narrow).some((source) => TOUCH_QUERY.test(source))) return undefined;

  // A View may enlarge its controls when the host says that the device has a touch screen.
  const { setting, steps } = moves;
  const trace = await traceOf(
    variant(moves, "touch", {
      setting: {
        ...setting,
        context: {
          ...setting.context,
          platform: "mobile",
          deviceCapabilities: { touch: true, hover: false },
        },
      },
      steps: [...beforePicture(steps, "final"), picture("final")],
    }),
  );
  const [first, ...others] = tooSmallIn(trace);
  if (!first?.target) return undefined;
  const { width, height } = rectOf(first.target.box);
  const more = others.length > 0 ? `, and it is one of ${others.length + 1} controls that are too small` : "";
  return faultAt(
    trace,
    `On a phone, ${excerpt(describeControl(first))} measures ${width} by ${height} px${more}. Claude's directory asks for tap targets of at least ${MIN_TARGET} by ${MIN_TARGET}. Give controls that min-width and min-height, or more padding.`,
  );
}

function tooSmallIn(trace: Trace): PictureNode[] {
  return pictureIn(trace, "final").picture.nodes.filter(({ target, path }) => {
    // The parts of an SVG are left out, since in a chart their size comes from the data.
    if (!target || target.inSentence || path.includes("/svg:")) return false;
    const { width, height } = rectOf(target.box);
    return Math.min(width, height) < MIN_TARGET;
  });
}

async function lowContrast(
  { suite, view, traceOf }: Evidence,
  directory: string,
): Promise<Fault | undefined> {
  for (const scenario of [suite.baseline, suite.dark]) {
    const trace = await traceOf(scenario);
    let faint = faintIn(trace);
    // The values of the style variables are Viewlab's own, so a text must fall short without them too.
    if (faint.length > 0 && scenario.setting.context.styles && view.html.includes("var(--color-")) {
      const paths = new Set(faintIn(await traceOf(unstyled(scenario))).map(({ path }) => path));
      faint = faint.filter(({ path }) => paths.has(path));
    }
    const [worst] = faint.toSorted((one, other) => (one.contrast ?? 0) - (other.contrast ?? 0));
    if (!worst) continue;
    const more = faint.length > 1 ? ", and other text falls short too" : "";
    const message = `In the ${scenario.setting.context.theme} theme, ${excerpt(describeNode(worst))} has a contrast of ${worst.contrast} to 1${more}. ${directory} asks for WCAG AA, which is 4.5 to 1, or 3 to 1 for large text. Choose colours that lie further apart.`;
    return { ...faultAt(trace, message), needs: [...design.needs, "images", "colour-scheme"] };
  }
  return undefined;
}

/** A picture holds only those contrasts that fall short of WCAG AA. */
function faintIn(trace: Trace): PictureNode[] {
  return pictureIn(trace, "final").picture.nodes.filter(
    ({ text, contrast }) => contrast !== undefined && /[\p{L}\p{N}]{2}/u.test(text),
  );
}
