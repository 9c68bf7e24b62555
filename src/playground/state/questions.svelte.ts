export interface Question {
  /** Such as "Open this link?". */
  title: string;
  /** What the question is about, shown verbatim, such as a tool's name or an address. */
  subject?: string;
  text: string;
  yes: string;
  no: string;
  /** The label of a third button, which agrees now and for later questions of this kind. */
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

  /** Answers "no" to every waiting question. Call it when the View that asked has been removed. */
  dismissAll(): void {
    while (this.#queue.length > 0) this.answer("no");
  }
}
