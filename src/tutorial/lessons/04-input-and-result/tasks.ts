import { CALL, INPUT, result, type Task } from "../../task";

/** Not the lesson's own result, so that words which were copied into the View do not pass. */
const OTHER_ROUTE = result({
  content: [{ type: "text", text: "The route is ready." }],
  structuredContent: { km: 11.4, forecast: "Drizzle" },
});

export const tasks: Task[] = [
  {
    goal: "The distance and the forecast come from the result.",
    when: [INPUT, OTHER_ROUTE],
    expect: [
      {
        shows: "11.4",
        otherwise:
          "Given a route of 11.4 km, it does not show that distance. Read km from the result's structuredContent.",
      },
      {
        shows: "Drizzle",
        otherwise:
          "It shows the distance, but not the forecast. Read forecast from the result's structuredContent too.",
      },
    ],
  },
  {
    goal: "The spinner turns until the result comes.",
    when: [INPUT],
    expect: [
      {
        shows: { spinner: true },
        otherwise:
          "Before the result, nothing tells the user that a route is on its way. Keep aria-busy until the call has ended.",
      },
    ],
  },
  {
    goal: "Every stop is drawn in full.",
    when: [CALL],
    expect: [
      {
        shows: /Breakfast in Chiado.*Sunset by the river/,
        otherwise: "Stops are missing. Draw all that the input holds.",
      },
      {
        shows: /10:30.*peacocks.*120/,
        otherwise:
          "A stop has lost its time, its tags or its minutes. Show each of them whenever it is there.",
      },
    ],
  },
];
