/** A piece of a call's arguments, as a provider sends it. */
export interface Fragment {
  text: string;
  atMs?: number;
}
