import leven from "leven";

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function suggest(
  word: string,
  candidates: Iterable<string>,
  maxEdits = word.length < 5 ? 1 : 2,
): string | undefined {
  const lower = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const other = candidate.toLowerCase();
    const distance = isTransposition(lower, other) ? 1 : leven(lower, other);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** Edit distance counts two swapped neighbours as two edits, which hides `Raed` from `Read`. */
function isTransposition(a: string, b: string): boolean {
  const at = [...a].findIndex((char, index) => char !== b[index]);
  return at >= 0 && b === `${a.slice(0, at)}${a[at + 1]}${a[at]}${a.slice(at + 2)}`;
}

const MAX_LISTED = 40;

/** A sentence that offers the nearest of `names`, or else lists them. */
export function didYouMean(name: string | undefined, names: readonly string[]): string {
  const meant = name === undefined ? undefined : suggest(name, names);
  if (meant) return `Did you mean ${JSON.stringify(meant)}?`;
  const more = names.length > MAX_LISTED ? " and more" : "";
  return `Choose from: ${names.slice(0, MAX_LISTED).join(", ")}${more}.`;
}
