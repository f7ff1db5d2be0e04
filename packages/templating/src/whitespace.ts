/** Unicode's White_Space. JavaScript's own set adds U+FEFF and lacks U+0085. */
export const SPACE = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;

export function trimStart(text: string): string {
  let start = 0;
  while (SPACE.test(text.charAt(start))) start++;
  return text.slice(start);
}

/** A loop, because a pattern anchored at the end takes quadratic time. */
export function trimEnd(text: string): string {
  let end = text.length;
  while (SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
