import { partial, wait, type Task } from "../../task";

const DRAFT = { looks: /content: "draft"/ };

export const tasks: Task[] = [
  {
    goal: "Once the input is drawn, no draft comes back.",
    when: [{ do: "partial", arguments: { title: "A day" } }, { do: "input" }, wait(350)],
    expect: [
      {
        shows: "Sunset by the river",
        otherwise:
          "A moment after the input, an old partial is painted over it. Stop the pending draw, and do not just paint again later.",
      },
      { hides: DRAFT, otherwise: "The finished trip is marked as a draft. Only partials are drafts." },
    ],
  },
  {
    goal: "Partials are still drawn as drafts, and not each at once.",
    when: [
      partial({ title: "A day" }),
      { do: "partial", arguments: { title: "A day in" } },
      wait(1),
      { do: "partial", arguments: { title: "A day in Li" } },
      wait(1),
    ],
    expect: [
      {
        shows: DRAFT,
        otherwise: "While the model writes, there is no draft to see. Keep drawing partials, with draft set.",
      },
      {
        hides: "A day in Li",
        otherwise:
          "It draws each partial at once. That ends the race, but a heavier View would fall behind. Keep the timer, and cancel it.",
      },
    ],
  },
];
