import { CALL, click, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "Save works, and only the user can use it.",
    when: [CALL, click("Save")],
    expect: [
      {
        shows: "Saved.",
        otherwise:
          'A click on Save does not end in "Saved." The server must have save_trip, and the View must be allowed to call it.',
      },
      {
        modelSeesTools: ["plan_trip"],
        otherwise:
          'The model must be offered plan_trip alone. As long as it sees save_trip, it can save a trip unasked: leave "model" out of that tool\'s visibility.',
      },
    ],
  },
];
