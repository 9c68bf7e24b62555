import { CALL, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "All of the trip stays in sight.",
    when: [CALL],
    expect: [
      {
        shows: /Sunset by the river.*6\.2/,
        otherwise: "The end of the trip is cut off. Let the body be as tall as its content.",
      },
    ],
  },
];
