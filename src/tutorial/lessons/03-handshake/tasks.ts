import { CALL, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "The View confirms once, after the host's reply.",
    slowHandshake: true,
    when: [CALL],
    expect: [
      {
        inOrder: ["reply:ui/initialize", "ui/notifications/initialized"],
        otherwise:
          "It says that it is ready before the host has replied. Send the notification where the reply arrives.",
      },
      {
        sent: "ui/notifications/initialized",
        once: true,
        otherwise: "It sends the notification again and again. Send it only for the reply to ui/initialize.",
      },
    ],
  },
  {
    goal: "It then shows the title and the result.",
    when: [CALL],
    expect: [
      {
        shows: "A day in Lisbon",
        otherwise: "The trip's title is not on screen. Keep the code that handles the input.",
      },
      { shows: "6.2", otherwise: "The distance is not on screen. Keep the code that handles the result." },
    ],
  },
];
