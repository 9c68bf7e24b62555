export const LIMITS = {
  /** The length of the description as compact JSON. */
  characters: 200_000,
  components: 1000,
  label: 500,
  prose: 2000,
  /** Entries in any one list. */
  list: 100,
};
