import { CALL, click, type Task } from "../../task";

export const tasks: Task[] = [
  {
    goal: "The picture shows.",
    when: [CALL],
    expect: [
      {
        shows: { looks: /image width: [1-9]/ },
        otherwise: 'There is no picture to see. Keep the <img>, and give it src="skyline.svg".',
      },
    ],
  },
  {
    goal: "Map asks the host to open the map.",
    when: [CALL, click("Map")],
    expect: [
      {
        sent: "ui/open-link",
        otherwise: "The user cannot open the map. Keep the Map button, and call app.openLink in its handler.",
      },
      {
        sent: "ui/open-link",
        with: { url: /openstreetmap\.org/ },
        otherwise: "The host is not given the map's address. app.openLink takes an object: { url }.",
      },
    ],
  },
];
