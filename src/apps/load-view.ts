/** A page fetches the View, and a process reads it from disk. */
export type LoadView = () => Promise<string>;
