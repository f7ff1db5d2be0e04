import type { Input } from "../programs/program.js";
import { leastTrust, Trust, type Word } from "../words.js";
import type { Outcome } from "./line.js";

const MAX_FOLDERS = 64;

/** What a command that prints nothing prints. */
export const NO_OUTPUT: Input = { trust: Trust.number };

/** The folders of both lists. Throws when they are too many to follow. */
export function union(a: readonly Word[], b: readonly Word[]): readonly Word[] {
  if (a === b || b.every((folder) => a.includes(folder))) return a;
  const all = [...new Set([...a, ...b])];
  if (all.length > MAX_FOLDERS)
    throw new Error("it may end up in too many folders; join each cd to what follows with &&");
  return all;
}

/** Where the shell may be, whether or not the command failed. */
export const after = ({ ok, failed }: Outcome): readonly Word[] => union(ok, failed);

/** Two outputs in a row may join, and two numbers are still digits. */
export const concatenated = (a: Input, b: Input): Input =>
  a === NO_OUTPUT ? b : { trust: leastTrust(a.trust, b.trust) };

/** The output of a command that prints one or the other. */
export const either = (a: Input, b: Input): Input => ({
  trust: leastTrust(a.trust, b.trust),
  exactly: a.exactly && b.exactly && [...new Set([...a.exactly, ...b.exactly])],
  found: a.found || b.found ? [...(a.found ?? []), ...(b.found ?? [])] : undefined,
  among: a.among && b.among && [...a.among, ...b.among],
  numbered: a.numbered?.separator === b.numbered?.separator ? a.numbered : undefined,
  echoed: a.echoed ?? b.echoed,
});

/** The output of `a || b`. A command whose output is known exactly prints nothing when it fails. */
export function orElse(a: Input, b: Input): Input {
  return a.exactly && b.exactly ? either(a, b) : concatenated(a, b);
}
