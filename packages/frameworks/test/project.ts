// The built package beside a real framework, as a user has them.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import ts from "typescript";
import { afterAll } from "vitest";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** Installs `names` from a `node_modules`, and gives all the exports of `imports`. */
export async function userProject(modules, names, imports) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-frameworks-")));
  afterAll(() => rmSync(root, { recursive: true }));
  const installed = (name) => join(root, "node_modules", name);
  for (const file of ["dist", "package.json"])
    cpSync(join(PACKAGE, file), installed(`@personakit/frameworks/${file}`), { recursive: true });
  symlinkSync(join(PACKAGE, "../core"), installed("@personakit/core"));
  for (const name of names) {
    mkdirSync(dirname(installed(name)), { recursive: true });
    symlinkSync(join(modules, name), installed(name));
  }
  // Vitest leaves what is in node_modules to Node.
  const entry = installed("entry.mjs");
  const lines = ["@personakit/core", ...imports].map(
    (name, at) => `import * as m${at} from "${name}"; Object.assign(all, m${at});`,
  );
  writeFileSync(entry, ["export const all = {};", ...lines].join("\n"));
  const { all } = await import(pathToFileURL(entry).href);

  function policyOf(keys) {
    const persona = all.parsePersona(`---\n${JSON.stringify(keys)}\n---\nWork.\n`);
    return all.createPolicy(persona, { root });
  }
  function typeErrors(code) {
    const file = join(root, "example.mts");
    writeFileSync(file, code);
    const options = { strict: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
    const program = ts.createProgram([file], options);
    const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
    return ts.formatDiagnostics(errors, ts.createCompilerHost(options));
  }
  return { ...all, root, policyOf, typeErrors };
}
