import { CALL, fill, TEARDOWN, wait, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "The note is back after a remount.",
    when: [CALL, fill("Note", "Bring a hat"), TEARDOWN],
    afterRemount: [CALL],
    expect: [
      {
        shows: "Bring a hat",
        otherwise:
          "A note that was typed just before teardown is not there in the next mount. Save it in onteardown, and keep the line that reads it back.",
      },
    ],
  },
  {
    goal: "The reply to teardown waits for the save.",
    when: [CALL, { do: "type" }, wait(50), TEARDOWN],
    expect: [
      {
        inOrder: ["ui/resource-teardown", "ui/set-view-state"],
        otherwise:
          "It does not save when the teardown comes. Saving at once would cost a request for each key, so keep a delay, and save in onteardown.",
      },
      {
        inOrder: ["reply:ui/set-view-state", "reply:ui/resource-teardown"],
        otherwise:
          "It replies before the host has confirmed the save, and by then the frame may be gone. Await saveNote().",
      },
    ],
  },
  {
    goal: "Typing still saves by itself, after a pause.",
    when: [CALL, { do: "type" }, wait(15_000)],
    expect: [
      {
        sent: "ui/set-view-state",
        otherwise:
          "The note is not saved without a teardown, and some hosts remove a View without one. Keep the timer.",
      },
    ],
  },
];
