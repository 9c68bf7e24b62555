// Runs in the proxy, whose window a View with an origin can reach as `parent`.

/**
 * Returns a function that tells whether this window still has the markup that it has now, and no new global.
 * Listeners and timers do not count, since those of a removed frame no longer run.
 */
export function watchForTampering(): () => boolean {
  const stateOfWindow = (): string =>
    [...Reflect.ownKeys(window).map(String), window.name, document.documentElement.outerHTML].join();
  const before = stateOfWindow();
  return () => stateOfWindow() === before;
}
