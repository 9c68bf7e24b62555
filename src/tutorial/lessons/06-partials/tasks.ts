import { partial, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "A stop is drawn as soon as it has a name.",
    when: [partial({ stops: [{ name: "Breakfast" }] })],
    expect: [
      {
        shows: "Breakfast",
        otherwise:
          "Given a partial with nothing but a stop's name, it does not show that name. Draw what there is, and neither skip the partial nor swallow the error.",
      },
      {
        hides: /\bmin\b/,
        otherwise: "It shows minutes for a stop that has none yet. Show nothing there until they have come.",
      },
    ],
  },
  {
    goal: "The title is drawn before any stop has come.",
    when: [partial({ title: "A day in Li" })],
    expect: [
      {
        shows: "A day in Li",
        otherwise:
          "Given a partial with nothing but a title, it does not show that title. Do not wait for stops.",
      },
    ],
  },
];
