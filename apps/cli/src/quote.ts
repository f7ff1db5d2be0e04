import { quoteWord } from "@personakit/core/internal";

/** A word of a command for the user to copy, quoted only if it has to be. */
export const quote = (word: string): string => (/^[\w./-]+$/.test(word) ? word : quoteWord(word));
