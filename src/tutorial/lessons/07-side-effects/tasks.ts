import trip from "../../project/arguments.json";
import { CALL, click, partial, type Task } from "../../task";

const HALF_A_TRIP = partial({ title: "A day in Li", stops: [] });

export const tasks: Task[] = [
  {
    goal: "Nothing is saved without a click.",
    when: [HALF_A_TRIP, CALL],
    expect: [
      {
        neverSent: "tools/call",
        otherwise:
          "It saves though nobody has pressed Save. That is wrong in toolinput too, which fires again at each mount. Save in the button's click handler.",
      },
    ],
  },
  {
    goal: "Save is disabled until the input is complete.",
    when: [HALF_A_TRIP],
    expect: [
      {
        hides: { control: "Save" },
        otherwise:
          "Save can be pressed while the trip is half written. Enable it in the listener for toolinput.",
      },
    ],
  },
  {
    goal: "A click on Save saves the whole trip.",
    when: [HALF_A_TRIP, CALL, click("Save")],
    expect: [
      {
        sent: "tools/call",
        otherwise:
          "The user cannot save. In the listener for toolinput, enable Save and have a click on it call save(input.arguments).",
      },
      {
        sent: "tools/call",
        with: { name: "save_trip", arguments: trip },
        otherwise: "Save does not send the whole trip to save_trip. Pass it the input's arguments.",
      },
      {
        sent: "tools/call",
        once: true,
        otherwise: "One click saves more than once. Give the button one handler.",
      },
    ],
  },
];
