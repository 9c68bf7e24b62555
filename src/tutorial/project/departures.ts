const STOPS = ["Chiado", "Cathedral", "Castle", "Alfama", "Riverside"];
const FIRST_MINUTE = 6 * 60;
const TRAMS = 340;
const MINUTES_APART = 3;

/** A made-up timetable, long enough to be a burden in a model's context. */
export const DEPARTURES = [
  "tram,stop,time",
  ...Array.from({ length: TRAMS }, (_, tram) =>
    STOPS.map((stop, index) => `${tram + 1},${stop},${clock(FIRST_MINUTE + (tram + index) * MINUTES_APART)}`),
  ).flat(),
].join("\n");

function clock(minutes: number): string {
  return new Date(minutes * 60_000).toISOString().slice(11, 16);
}
