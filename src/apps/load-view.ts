/** Loads an app's View. In a page this fetches it, and in Node it reads it from disk. */
export type LoadView = () => Promise<string>;
