import type { ReactNode } from "react";
import type { Call } from "./call";

export function List({ title, status, items = [] }: Call): ReactNode {
  return (
    <>
      <h1>{title}</h1>
      {items.map((item) => (
        <p key={item}>Buy {item}</p>
      ))}
      <p>{status}</p>
    </>
  );
}
