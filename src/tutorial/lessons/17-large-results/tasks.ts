import { CALL, type Task } from "../../task";

const RESULT = "ui/notifications/tool-result";

export const tasks: Task[] = [
  {
    goal: "The result links to the timetable, and does not hold it.",
    when: [CALL],
    expect: [
      {
        neverSent: RESULT,
        with: /tram,stop,time/,
        otherwise:
          "The timetable still travels in every result. In structuredContent ChatGPT's model reads it too, and in _meta it is sent whether or not anyone wants it. Link to it.",
      },
      {
        sent: RESULT,
        with: { content: [{ type: "resource_link", uri: /departures/ }] },
        otherwise:
          "Nothing in the result leads to the timetable. Add a resource_link with the resource's uri to content.",
      },
    ],
  },
  {
    goal: "The model still gets the summary.",
    when: [CALL],
    expect: [
      {
        sent: RESULT,
        with: { content: [{ type: "text", text: /Lisbon/ }] },
        otherwise:
          "The model no longer learns what the user is looking at. Keep the text block about the day in Lisbon.",
      },
    ],
  },
];
