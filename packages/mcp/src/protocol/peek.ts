import type { RequestId } from "./messages.js";

/** How much of each end of a message is enough to find its id. */
export const END_BYTES = 256;

const ID = String.raw`"id": ?(-?\d{1,15}|"[\w .:/-]*")`;
const VERSION = String.raw`"jsonrpc": ?"2\.0"`;
const LEADING_ID = new RegExp(`^\\{(?:${VERSION}, ?)?${ID},`);
const TRAILING_ID = new RegExp(`, ?${ID}(?:, ?${VERSION})?\\}\\s*$`);
const RESULT = new RegExp(`^\\{(?:(?:${VERSION}|${ID}), ?)*"result":`);

/** What the two ends of a message tell about it. */
export interface Envelope {
  readonly id: RequestId | undefined;
  readonly isResult: boolean;
}

/** Reads a message's id without parsing its body. The official SDKs all put it at one end. */
export function peek(line: Buffer): Envelope {
  const head = line.toString("latin1", 0, END_BYTES);
  const tail = line.toString("latin1", Math.max(0, line.length - END_BYTES));
  const id = (LEADING_ID.exec(head) ?? TRAILING_ID.exec(tail))?.[1];
  return {
    id: id?.startsWith('"') ? id.slice(1, -1) : id === undefined ? undefined : Number(id),
    isResult: RESULT.test(head) && tail.trimEnd().endsWith("}"),
  };
}

/** Where the first field of a result starts, in a message that plainly is one and has a field. */
export function startOfResult(line: Buffer): number | undefined {
  const head = line.toString("latin1", 0, END_BYTES);
  const end = RESULT.exec(head)?.[0].length;
  const opening = end === undefined ? undefined : /^ ?\{(?=")/.exec(head.slice(end))?.[0];
  return opening ? Number(end) + opening.length : undefined;
}
