import { type Diagnostic, PersonaError } from "@personakit/core";
import type { Pipeline, Step } from "../model/pipeline.js";

/** What the checks of one pipeline have found. */
export class Findings {
  /** The severity of a thing that only a run needs, such as a token. */
  readonly runOnly: Diagnostic["severity"];

  constructor(
    private readonly file: string,
    private readonly toRun: boolean,
    readonly diagnostics: Diagnostic[] = [],
  ) {
    this.runOnly = toRun ? "error" : "warning";
  }

  /** The same findings, with those that are added placed in a child's file. */
  in({ path }: Pipeline): Findings {
    return new Findings(path, this.toRun, this.diagnostics);
  }

  add(severity: Diagnostic["severity"], code: string, message: string, step?: Step): void {
    const text = step ? `Step "${step.id}": ${message}` : message;
    this.diagnostics.push({ severity, code, message: text, file: this.file, line: step?.line });
  }

  /** Does `work`, and turns a PersonaError into findings. */
  attempt<Value>(step: Step | undefined, work: () => Value): Value | undefined {
    try {
      return work();
    } catch (error) {
      this.caught(error, step);
      return undefined;
    }
  }

  caught(error: unknown, step?: Step): void {
    if (!(error instanceof PersonaError)) throw error;
    for (const each of error.diagnostics) {
      if (each.file) this.diagnostics.push(each);
      else this.add(each.severity, each.code, each.message, step);
    }
  }
}
