/** Text as one word of a shell line, in which nothing is special. */
export function quoteWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
