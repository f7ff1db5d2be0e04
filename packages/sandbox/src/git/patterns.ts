/** A path from the top of the work tree, as a pattern of an ignore or attributes file that matches only it. */
export const exactPattern = (path: string): string =>
  `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/\n/g, "?")}`;
