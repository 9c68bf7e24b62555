/** What a piece of work asks of the pool. */
export interface Demands<Worker> {
  /**
   * Whether the work must start after all earlier work has ended, and end before any later work starts. This
   * is called repeatedly while the work is queued.
   */
  alone(): boolean;
  /** Only this worker will do. */
  worker?: Worker;
}

interface Waiting<Worker> extends Demands<Worker> {
  start(worker: Worker, isAlone: boolean): void;
}

/** Hands out workers to the work that asks for them, and adds workers only when there is work for them. */
export class Pool<Worker> {
  readonly #workers: Worker[];
  readonly #busy = new Set<Worker>();
  readonly #queue: Waiting<Worker>[] = [];
  readonly #addWorker: (number: number) => Promise<Worker | undefined>;
  #maxSize: number;
  #isGrowing = false;
  #isReserved = false;

  /** If `addWorker` returns nothing, the pool stops growing. */
  constructor(first: Worker, maxSize: number, addWorker: (number: number) => Promise<Worker | undefined>) {
    this.#workers = [first];
    this.#maxSize = maxSize;
    this.#addWorker = addWorker;
  }

  /** `work` is told whether it has the pool to itself. */
  async run<Value>(
    demands: Demands<Worker>,
    work: (worker: Worker, isAlone: boolean) => Promise<Value>,
  ): Promise<Value> {
    const [worker, isAlone] = await new Promise<[Worker, boolean]>((resolve) => {
      this.#queue.push({ ...demands, start: (...turn) => resolve(turn) });
      this.#dispatch();
    });
    try {
      return await work(worker, isAlone);
    } finally {
      this.#busy.delete(worker);
      this.#isReserved = false;
      this.#dispatch();
    }
  }

  #dispatch(): void {
    for (const waiting of this.#inTurn()) {
      const isAlone = this.#maxSize === 1 || waiting.alone();
      if (this.#isReserved || (isAlone && this.#busy.size > 0)) return;
      const worker = (waiting.worker ? [waiting.worker] : this.#workers).find(
        (each) => !this.#busy.has(each),
      );
      if (!worker && waiting.worker) continue;
      if (!worker) return void this.#grow();
      this.#queue.splice(this.#queue.indexOf(waiting), 1);
      this.#busy.add(worker);
      this.#isReserved = isAlone;
      waiting.start(worker, isAlone);
    }
  }

  /**
   * The queue, with work that needs a certain worker ahead of work that any can do. Otherwise that worker would still
   * have its own work left when all others are idle. Nothing overtakes work that must be alone.
   */
  #inTurn(): Waiting<Worker>[] {
    const barrier = this.#maxSize === 1 ? 0 : this.#queue.findIndex((waiting) => waiting.alone());
    const bound = this.#queue.slice(0, barrier < 0 ? undefined : barrier).filter(({ worker }) => worker);
    return [...new Set([...bound, ...this.#queue])];
  }

  async #grow(): Promise<void> {
    if (this.#isGrowing || this.#workers.length >= this.#maxSize) return;
    this.#isGrowing = true;
    const worker = await this.#addWorker(this.#workers.length + 1);
    if (worker) this.#workers.push(worker);
    else this.#maxSize = this.#workers.length;
    this.#isGrowing = false;
    this.#dispatch();
  }
}
