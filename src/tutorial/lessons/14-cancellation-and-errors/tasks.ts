import { CANCEL, INPUT, result, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "A cancelled call says so.",
    when: [INPUT, CANCEL],
    expect: [
      {
        shows: { newText: true },
        otherwise:
          "Nothing tells the user that the call was stopped. Listen for toolcancelled, and say so in words.",
      },
    ],
  },
  {
    goal: "A failed call shows the server's reason.",
    when: [INPUT, result({ isError: true, content: [{ type: "text", text: "The bridge is closed." }] })],
    expect: [
      {
        shows: "The bridge is closed.",
        otherwise:
          "The server said why it failed, and the user does not get to read it. Show the text in the result's content.",
      },
    ],
  },
  {
    goal: "A result without a route shows its text.",
    when: [
      INPUT,
      result({ content: [{ type: "text", text: "It is a short walk." }], structuredContent: {} }),
    ],
    expect: [
      {
        shows: "It is a short walk.",
        otherwise:
          "Given a good result whose structuredContent is empty, it does not show the text. Fall back on that whenever the route is missing.",
      },
    ],
  },
];
