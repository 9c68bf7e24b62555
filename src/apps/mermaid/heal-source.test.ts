import { expect, test } from "vitest";
import { healSource } from "./heal-source";

test.each([
  ["flowchart LR\nA --> B\nB --", "flowchart LR\nA --> B"],
  ["flowchart LR\r\nsubgraph S\r\nA\r\nB", "flowchart LR\r\nsubgraph S\r\nA\r\nend"],
  ["flowchart LR\nA\nsubgraph S\n  direction TB\n  B -", "flowchart LR\nA"],
  ["graph TD; A-->|x; y|B; B-->C[one; tw", "graph TD; A-->|x; y|B"],
  ['flowchart LR\nA\nB["one\nend\ntw', "flowchart LR\nA"],
  ["flowchart LR\nA\nB@{\nshape: cyl\n", "flowchart LR\nA"],
  ["%% a graph\nflowchart LR\n%% subgraph\nA\n", "%% a graph\nflowchart LR\n%% subgraph\nA"],
  ["---\ntitle: graph\n", ""],
  [
    "---\ntitle: graph\n---\nsequenceDiagram\nopt\nA->>B: x\nalt\n",
    "---\ntitle: graph\n---\nsequenceDiagram\nopt\nA->>B: x\nend",
  ],
  [
    "sequenceDiagram\nloop x\nalt y\nA->>B: z\nend\npar",
    "sequenceDiagram\nloop x\nalt y\nA->>B: z\nend\nend",
  ],
  [
    "sequenceDiagram\nparticipant graph\noptimizer->>B: x\n",
    "sequenceDiagram\nparticipant graph\noptimizer->>B: x",
  ],
  ["classDiagram\nclass A {\n+id\n+na", "classDiagram\nclass A {\n+id\n}"],
  ["classDiagram\nnamespace N {\nclass A { +id }\n", "classDiagram\nnamespace N {\nclass A { +id }\n}"],
  ["classDiagram\nclass A\nnamespace N {\nnamespace M {\ncla", "classDiagram\nclass A"],
  ["stateDiagram-v2\nA --> B : {\nnote left of A\none\n", "stateDiagram-v2\nA --> B : {"],
  ["mindmap\n  root\n    a set {\n    b", "mindmap\n  root\n    a set {"],
])("heals %j", (partial, healed) => {
  expect(healSource(partial)).toBe(healed);
});
