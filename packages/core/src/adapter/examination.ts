import type { Persona } from "../persona/persona.js";

/** One line of `persona doctor`. */
export interface Finding {
  /** What was checked, such as `sandbox` or a file. */
  readonly subject: string;
  /** A `warning` is something that could not be shown either way, or that may be meant. */
  readonly status: "ok" | "warning" | "failed";
  readonly message: string;
  /** What to do about it. Every failure has one. */
  readonly cure?: string | undefined;
}

/** The machine and project in which an adapter's `doctor` looks. */
export interface DoctorContext {
  readonly root: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Node and the script of the running `persona`, which are known to be ours. */
  readonly command: readonly string[];
  /** The persona that a name or path leads to, then the namesakes that it hides. Throws a `PersonaError` when there is none. */
  findPersonas(nameOrPath: string): readonly Persona[];
}

/** What an adapter's `doctor` finds. */
export interface Examination {
  /** Whether the host is on this machine. */
  readonly installed: boolean;
  readonly findings: readonly Finding[];
}
