import { LIMITS } from "@personakit/core";

/** Why a template cannot be rendered. The place is filled in as the error travels outwards. */
export class TemplateError extends Error {
  /** The fragment that holds the line. Absent for the prompt itself. */
  fragment?: string;

  constructor(
    message: string,
    public line?: number,
  ) {
    super(message);
  }
}

/** Stops rendering. The message has no final full stop. */
export function fail(message: string, line?: number): never {
  throw new TemplateError(message, line);
}

export const TOO_DEEP = `Nesting is over the limit of ${LIMITS.nesting}`;

/** Gives an error a line, unless it has one. A stack overflow becomes a template error too. */
export function atLine(error: unknown, line: number): unknown {
  if (error instanceof RangeError) return new TemplateError(TOO_DEEP, line);
  if (error instanceof TemplateError) error.line ??= line;
  return error;
}
