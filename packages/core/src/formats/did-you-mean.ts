import { suggest } from "../suggest.js";

const MAX_LISTED = 40;

/** A sentence that offers the nearest of `names`, or else lists them. */
export function didYouMean(name: string | undefined, names: readonly string[]): string {
  const meant = name === undefined ? undefined : suggest(name, names);
  if (meant) return `Did you mean ${JSON.stringify(meant)}?`;
  const more = names.length > MAX_LISTED ? " and more" : "";
  return `Choose from: ${names.slice(0, MAX_LISTED).join(", ")}${more}.`;
}
