import { CALL, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "The tool's View shows the trip.",
    when: [CALL],
    expect: [
      {
        shows: "A day in Lisbon",
        otherwise:
          "The trip's title is not on screen. The resource must hold @view.html, and the View must draw the input.",
      },
    ],
  },
];
