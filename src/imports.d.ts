// See build/embed.ts.
declare module "*?script" {
  const text: string;
  export default text;
}

declare module "*?guest" {
  const text: string;
  export default text;
}

declare module "*?page" {
  const url: string;
  export default url;
}
