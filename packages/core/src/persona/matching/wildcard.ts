/**
 * Compiles a pattern in which `*` matches anything. Each fixed part is searched for once, so
 * no number of stars can make it backtrack.
 */
export function compileWildcard(pattern: string): (text: string) => boolean {
  const [head = "", ...middle] = pattern.split("*");
  const tail = middle.pop();
  if (tail === undefined) return (text) => text === head;
  return (text) => {
    if (!text.startsWith(head) || !text.endsWith(tail)) return false;
    let at = head.length;
    for (const part of middle) {
      at = text.indexOf(part, at);
      if (at < 0) return false;
      at += part.length;
    }
    return at <= text.length - tail.length;
  };
}

/** `x *` means `x`, alone or with arguments. */
export function globsOf(text: string): string[] {
  return text.endsWith(" *") ? [text, text.slice(0, -2)] : [text];
}
