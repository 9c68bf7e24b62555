import { CALL, click, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "The model gets a note of what is on screen.",
    when: [CALL],
    expect: [
      {
        sent: "ui/update-model-context",
        with: /trip/i,
        otherwise:
          "The model is left no note about the trip. Have tellModel call app.updateModelContext({ content }).",
      },
    ],
  },
  {
    goal: "Saving leaves a note, and says nothing in the chat.",
    when: [CALL, click("Save")],
    expect: [
      {
        neverSent: "ui/message",
        otherwise:
          "The View still speaks for the user. Change tellModel itself, and not just one of its callers.",
      },
      {
        sent: "ui/update-model-context",
        with: /saved/i,
        otherwise: "The model never learns that the trip is saved. Keep that call of tellModel.",
      },
    ],
  },
  {
    goal: "Plan for rain still speaks.",
    when: [CALL, click("Plan for rain")],
    expect: [
      {
        sent: "ui/message",
        otherwise:
          "Plan for rain gets no answer, since only a message starts a turn. Keep app.sendMessage for that button.",
      },
    ],
  },
];
