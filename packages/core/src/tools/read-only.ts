import { nameWords } from "./name-words.js";

const OPENABLE = /^(?:node|file|page|document)s?$/;

const CHANGES = new Set(
  `add append apply approve archive assign cancel clear close commit copy create delete deploy
  destroy disable drop edit enable erase exec execute fix forward import insert install kill mark
  merge modify move overwrite patch post publish purge push put remove rename replace reply reset
  restore revoke rewrite run save send set start stop store submit sync toggle truncate update
  upload upsert wipe write`.split(/\s+/),
);

/** Whether a tool with no `readOnlyHint` only reads, going by its name. */
export function soundsReadOnly(name: string): boolean {
  const [first, ...rest] = nameWords(name);
  const reads =
    first === "search" || first === "read" || (first === "open" && OPENABLE.test(rest[0] ?? ""));
  return reads && !rest.some((word) => CHANGES.has(word));
}
