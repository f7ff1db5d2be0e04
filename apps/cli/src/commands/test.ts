import { type Diagnostic, PersonaError, type TestResult, testPersona } from "@personakit/core";
import { selectPersonas } from "@personakit/discovery";
import { EXIT } from "../exit-codes.js";
import type { PersonaOptions } from "../open-persona.js";
import { reportDiagnostic } from "../report.js";
import { print, printJson, printProse } from "../terminal.js";

interface TestOptions extends PersonaOptions {
  readonly json?: boolean;
}

type NamedResult = TestResult & { readonly persona: string };

const NO_TESTS: Diagnostic = {
  severity: "error",
  code: "no-tests",
  message: 'No test was run. List calls in a persona, as in tests: { deny: ["Read(.env)"] }.',
};

function printFailure({ persona, file, line, call, expected, decision }: NamedResult): void {
  print(`  ${file}:${line}: ${persona}: ${call}`, { text: "FAIL", style: "red" });
  printProse(`expected ${expected}, got ${decision.verdict}: ${decision.reason}`, {
    text: " ".repeat(6),
  });
}

/** `persona test`: decides the calls under each persona's `tests`, and prints those that fail. */
export function test(paths: readonly string[], options: TestOptions): void {
  const { root, personas, ...loaded } = selectPersonas(paths, { root: options.root });
  const diagnostics = [...loaded.diagnostics];
  const results = personas.flatMap((persona): NamedResult[] => {
    try {
      return testPersona(persona, { root }).map((each) => ({ persona: persona.name, ...each }));
    } catch (error) {
      if (!(error instanceof PersonaError)) throw error;
      diagnostics.push(...error.diagnostics);
      return [];
    }
  });
  const failures = results.filter(({ passed }) => !passed);
  const broken = diagnostics.some(({ severity }) => severity === "error");
  if (results.length === 0 && !broken) diagnostics.push(NO_TESTS);
  if (broken) process.exitCode = EXIT.badInput;
  else if (failures.length > 0 || results.length === 0) process.exitCode = EXIT.refused;

  diagnostics.forEach(reportDiagnostic);
  if (options.json) {
    printJson({ results, diagnostics });
  } else if (results.length > 0) {
    failures.forEach(printFailure);
    const untested = personas.filter(({ tests }) => tests.length === 0).length;
    const note = untested > 0 ? ` Personas with no tests: ${untested}.` : "";
    print(`${results.length - failures.length} passed, ${failures.length} failed.${note}`);
  }
}
