import { RE2JS } from "re2js";

/**
 * Compiles the `pattern` of a condition, to be tried on a whole value in linear time. With
 * `acrossLines`, `.` matches a line break too. Throws if it does not parse.
 */
export function compileValuePattern(
  pattern: string,
  acrossLines: boolean,
): (value: string) => boolean {
  const compiled = RE2JS.compile(pattern, acrossLines ? RE2JS.DOTALL : 0);
  return (value) => compiled.testExact(value);
}
