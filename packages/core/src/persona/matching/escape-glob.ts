import { escape as escapeAll, unescape as unescapeAll } from "minimatch";

// Most text has nothing to escape, and then a short command need not load minimatch at all.

/** Text as a glob that matches only itself. */
export function escapeGlob(text: string, options?: { magicalBraces: boolean }): string {
  return /^[\w./-]*$/.test(text) ? text : escapeAll(text, options);
}

/** The text that a glob without wildcards matches. */
export function unescapeGlob(glob: string): string {
  return /[[\\]/.test(glob) ? unescapeAll(glob) : glob;
}
