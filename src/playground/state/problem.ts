/** What went wrong, as the page shows it. */
export interface Problem {
  text: string;
  /** A command that gets round it. */
  command?: string;
}
