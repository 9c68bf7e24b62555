import { CALL, click, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "Expand leads to fullscreen.",
    when: [CALL, click("Expand")],
    expect: [
      {
        sent: "ui/request-display-mode",
        with: { mode: "fullscreen" },
        otherwise:
          "This host offers fullscreen, but the user cannot ask for it. Keep Expand, and read the host's modes after connect().",
      },
      {
        sent: "ui/initialize",
        with: { appCapabilities: { availableDisplayModes: ["inline", "fullscreen"] } },
        otherwise: "The View must declare both inline and fullscreen in availableDisplayModes.",
      },
    ],
  },
  {
    goal: "Expand is hidden where there is no fullscreen.",
    context: { availableDisplayModes: ["inline"] },
    when: [CALL],
    expect: [
      {
        hides: "Expand",
        otherwise: "In a host without fullscreen, Expand is there and can do nothing. Hide it.",
      },
    ],
  },
];
