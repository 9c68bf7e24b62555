export interface Question {
  /** Such as "Open this link?". */
  title: string;
  /** What it is about, verbatim: a tool's name, an address. */
  subject?: string;
  text: string;
  yes: string;
  no: string;
  /** A third answer, which also holds for later. */
  always?: string;
}

export type Answer = "yes" | "no" | "always";

/** What the page is waiting to ask its user, one question at a time. */
export class Questions {
  #queue = $state.raw<{ question: Question; answer(answer: Answer): void }[]>([]);
  readonly current = $derived(this.#queue[0]?.question);

  ask(question: Question): Promise<Answer> {
    return new Promise((answer) => (this.#queue = [...this.#queue, { question, answer }]));
  }

  async confirm(question: Question): Promise<boolean> {
    return (await this.ask(question)) !== "no";
  }

  answer(answer: Answer): void {
    this.#queue[0]?.answer(answer);
    this.#queue = this.#queue.slice(1);
  }

  /** For when the View that asked has gone. */
  dismissAll(): void {
    while (this.#queue.length > 0) this.answer("no");
  }
}
