const TOKEN =
  /(?=[A-Za-z]{0,64}\d)[A-Za-z0-9]{16}|[A-Za-z]{28}|[0-9a-f]{8}-[0-9a-f]{4}-|(?:^|[^a-z])(?:gh[pousr]_|github_pat_|glpat-|sk[-_]|xox[a-z]-|AKIA|eyJ)/;

/** Whether a piece of a call fits a shape and does not look like a token. Only such text is written. */
export function isSafe(text: string | undefined, shape: RegExp): text is string {
  return text !== undefined && text.length <= 100 && shape.test(text) && !TOKEN.test(text);
}

/** A program, a script of a package, or a path of such names. It has no wildcard, quote or space. */
export const NAME = /^(?!-)[\w@.+/:-]+$/;

/** A host that a rule can name. */
export const HOST = /^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?$/;

/** The temp folders of Linux and macOS. */
export const TEMP = /^(?:\/private)?\/(?:tmp|var\/folders\/[^/]+\/[^/]+\/T)(?=\/|$)/;

/** A home folder on any machine. */
export const HOME = /^(?:\/(?:home|Users)\/[^/]+|\/root)(?=\/|$)/;
