// Whether a View takes its theme from the browser's colour scheme, and not from its host.
import { variant } from "../../scenarios/variants";
import type { Picture, PictureNode } from "../../trace/picture";
import { eventsOf } from "../../trace/queries";
import type { Trace } from "../../trace/trace";
import { pictureIn, sourcesOf } from "../evidence";
import type { Evidence } from "../rule";
import type { Fault } from "../verdict";

const QUERY = "prefers-color-scheme";
const MESSAGE =
  `It picks its dark theme by ${QUERY}: it turned dark with the browser's colour scheme, although the host had told it that the theme is light. ` +
  "Not every host passes its theme on to the frame, and in one that does not, the View follows the user's system and clashes with the chat. " +
  'Pass the host context\'s theme to applyDocumentTheme, select the dark colours with [data-theme="dark"] or light-dark(), and keep the media query for a host that names no theme.';
const STAYS_LIGHT = `It keeps its light colours on a dark host, and may pick its dark theme by ${QUERY} alone.`;

/**
 * Viewlab's host switches the frame's colour scheme along with the theme, which hides this fault. So the switch
 * is played again without telling the View. Then only the colour scheme turns dark, as in a light chat on a dark
 * system.
 */
export async function followsColourScheme(evidence: Evidence, switched: Trace): Promise<Fault | undefined> {
  const { suite, view, traceOf } = evidence;
  if (!sourcesOf(view, switched).some((source) => source.includes(QUERY))) return undefined;

  const expected = await traceOf(suite.baseline);
  const [light, dark] = [pictureIn(expected, "final").picture, pictureIn(switched, "final").picture];
  if (!mostTextTurnsDark(dark, { light, dark })) {
    const frameStaysLight = eventsOf(switched, "departure").some(({ affects }) =>
      affects.includes("colour-scheme"),
    );
    return frameStaysLight ? { message: STAYS_LIGHT, trace: switched, needs: ["colour-scheme"] } : undefined;
  }

  const trace = await traceOf(variant(suite.switched, "untold", { contextChanges: "none" }));
  const event = pictureIn(trace, "final");
  return mostTextTurnsDark(event.picture, { light, dark })
    ? { message: MESSAGE, trace, event, expected }
    : undefined;
}

/** Whether most of its texts have the colour that they have in the dark theme, and not in the light one. */
function mostTextTurnsDark(picture: Picture, themes: Record<"light" | "dark", Picture>): boolean {
  const [found, light, dark] = [textColours(picture), textColours(themes.light), textColours(themes.dark)];
  const turned = [...found].filter(
    ([path, colour]) => colour === dark.get(path) && light.has(path) && colour !== light.get(path),
  );
  return turned.length > found.size / 2;
}

function textColours({ nodes }: Picture): Map<string, string | undefined> {
  const colourOf = ({ looks }: PictureNode): string | undefined =>
    looks.split("; ").find((look) => /^(color|fill): /.test(look));
  return new Map(nodes.filter(({ text }) => text).map((node) => [node.path, colourOf(node)]));
}
