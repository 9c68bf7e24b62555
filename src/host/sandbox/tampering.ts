// Runs in the proxy, whose window a View with an origin can reach as `parent`.

/**
 * Returns a function that tells whether this window still has the globals and the markup that it has
 * now. Listeners and timers do not count, since those of a removed frame no longer run.
 */
export function watchForTampering(): () => boolean {
  const stateOfWindow = (): string =>
    JSON.stringify([
      Reflect.ownKeys(window).map(String),
      [document.documentElement, document.body].map((element) => (element.cloneNode() as Element).outerHTML),
      document.getElementsByTagName("*").length,
      window.name,
    ]);
  const before = stateOfWindow();
  return () => stateOfWindow() === before;
}
