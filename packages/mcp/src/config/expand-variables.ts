/** Variables by name, such as `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

const VARIABLE = /\$\{([A-Za-z_]\w*)(?::(-?)([^{}]*))?\}/g;

/**
 * Fills in `${VAR}` and `${VAR:-default}`, once: a value is never searched for more variables.
 * A problem names the variable only, as a default may be a secret.
 */
export function expandVariables(
  text: string,
  env: Environment,
  onProblem: (problem: string) => void,
): string {
  return text.replace(VARIABLE, (_, name: string, dash?: string, fallback?: string) => {
    const value = Object.hasOwn(env, name) ? env[name] : undefined;
    if (dash === "-") return value || (fallback ?? "");
    if (dash === "") onProblem(`uses \${${name}:…}. Write \${VAR} or \${VAR:-default}.`);
    else if (value === undefined) {
      onProblem(`needs the variable ${name}. Set it, or write \${${name}:-default}.`);
    }
    return value ?? "";
  });
}
