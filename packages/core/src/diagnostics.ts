/** One finding about a file. The message says what is wrong and how to fix it. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** A stable kebab-case identifier, such as `unknown-key`. */
  readonly code: string;
  readonly message: string;
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
}

/** Formats a diagnostic as `file:line: severity: message`. */
export function formatDiagnostic({ severity, message, file, line }: Diagnostic): string {
  const place = [file, line].filter((part) => part !== undefined).join(":");
  return `${place && `${place}: `}${severity}: ${message}`;
}

const BRAND = Symbol.for("personakit.error");

/** The one error that Personakit throws on bad input. `instanceof` works across duplicate installs. */
export class PersonaError extends Error {
  override readonly name = "PersonaError";
  /** The code of the first error. */
  readonly code: string;
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], options?: ErrorOptions) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(errors.map(formatDiagnostic).join("\n"), options);
    this.code = errors[0]?.code ?? "unknown";
    this.diagnostics = diagnostics;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** An error with a single diagnostic. */
  static of(code: string, message: string, place?: Place): PersonaError {
    return new PersonaError([
      { severity: "error", code, message, file: place?.file, line: place?.line },
    ]);
  }

  static override [Symbol.hasInstance](value: unknown): value is PersonaError {
    return typeof value === "object" && value !== null && BRAND in value;
  }
}

/** Where something is written. */
export type Place = Pick<Diagnostic, "file" | "line">;
