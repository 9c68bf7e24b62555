// Turns the addresses of scripts, and the names in source maps, into paths that the author recognises.

const VITE_CLIENT = "/@vite/client";
const MAX_ADDRESS_LENGTH = 500;
/** Such as `webpack://app/./` and `turbopack:///[project]/`. */
const BUNDLER_PREFIX = /^(?!https?:|file:)[a-z-]+:\/\/[^/]*\/(\[project\]\/)?/;
/** An installed package, a CDN's `name@version`, or the code that Vite adds to a page. */
const LIBRARY = /(^|\/)node_modules\/|\w@[~^]?\d|(^|\/)@(vite\/|react-refresh)/;

/** Returns the path under which Vite serves the project, judging by the address of Vite's client script. */
export function basePathOf(html: string): string {
  const end = html.indexOf(VITE_CLIENT);
  const before = html.slice(Math.max(0, end - MAX_ADDRESS_LENGTH), Math.max(0, end));
  return `${/\/\/[^/"'\s]+([^"'\s]*)$/.exec(before)?.[1] ?? ""}/`;
}

/**
 * Returns the file for a URL. The query is dropped: it may hold a key, and a dev server changes it on each
 * save.
 */
export function fileAt(url: string, basePath: string): string {
  const { pathname } = new URL(url);
  const path = pathname.slice(pathname.startsWith(basePath) ? basePath.length : 1);
  // Vite serves what lies outside the project under its absolute path.
  return decoded(path).replace(/^@fs(?=\/)/, "");
}

/** The file that a source map names. The map of an inline script has no address. */
export function fileOfSource(source: string, mapUrl: string | undefined, basePath: string): string {
  const path = source.replace(/\?.*/s, "").replaceAll("\\", "/");
  if (path.startsWith("file://")) return decoded(path.slice("file://".length));
  // A build's source map uses `../` to get from the output folder to the project. Such a path cannot be
  // resolved against the map's URL, which does not reflect those folders.
  const isBesideMap = !BUNDLER_PREFIX.test(path) && !/^(\.\.\/|\/|[a-z]:\/)/i.test(path);
  if (isBesideMap && URL.canParse(path, mapUrl)) return fileAt(new URL(path, mapUrl).href, basePath);
  return path.replace(BUNDLER_PREFIX, "").replace(/^(\.\.?\/)+/, "");
}

export function isLibrary(path: string): boolean {
  return LIBRARY.test(path);
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
