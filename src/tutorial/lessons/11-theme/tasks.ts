import type { McpUiHostContext, McpUiStyles } from "@modelcontextprotocol/ext-apps/app-bridge";
import { CALL, changeContext, type Task } from "../../task";

const DARK: McpUiHostContext = {
  theme: "dark",
  styles: { variables: { "--color-text-primary": "rgb(250, 240, 200)" } as McpUiStyles },
};
const ITS_TEXT_COLOUR = { looks: /color: rgb\(250, 240, 200\)/ };

export const tasks: Task[] = [
  {
    goal: "The View starts in the host's colours.",
    context: DARK,
    when: [CALL],
    expect: [
      {
        shows: ITS_TEXT_COLOUR,
        otherwise:
          "It ignores the colours that the host starts with. Keep the call of matchHost after connect().",
      },
    ],
  },
  {
    goal: "It takes the colours that come with a new theme.",
    when: [CALL, changeContext(DARK)],
    expect: [
      {
        shows: ITS_TEXT_COLOUR,
        otherwise:
          "The host sent new CSS variables with its theme, and the View kept the old ones. Apply both on each change, as matchHost does.",
      },
    ],
  },
];
