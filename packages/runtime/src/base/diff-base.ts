import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import {
  type AccessChange,
  type Diagnostic,
  diffAccess,
  type Persona,
  type ProgramTable,
} from "@personakit/core";
import { isWithin, NO_PERSONA, realPath } from "@personakit/core/internal";
import {
  type DiscoveryOptions,
  levelOfPersonaPath,
  listPersonas,
  selectPersonas,
} from "@personakit/discovery";
import { placeOf } from "../prepare-persona.js";
import { askGit, BaseFiles } from "./base-files.js";

/** A persona whose access differs from what its name had at the base. */
export interface PersonaChange {
  readonly name: string;
  /** `added` also when the base's did not load. An added persona is compared with no access at all. */
  readonly status: "added" | "changed" | "removed";
  /** The project's file, from the root: the base's, if there is none now. */
  readonly path: string;
  readonly widens: boolean;
  readonly changes: readonly AccessChange[];
}

/** How a project's personas differ from those of a commit. */
export interface BaseDiff {
  /** Also true when a persona does not load now, since it cannot be shown not to widen. */
  readonly widens: boolean;
  readonly personas: readonly PersonaChange[];
  /** The errors of the personas that do not load now. */
  readonly diagnostics: readonly Diagnostic[];
}

const NO_ACCESS: Persona = {
  ...NO_PERSONA,
  allow: [{ key: "tools", rules: [] }],
  allowedDomains: [],
};

/** What one name, or one loose file, leads to. */
interface Side {
  readonly persona: Persona;
  /** From the root. Absent for a persona of the user's, or a built-in one. */
  readonly path: string | undefined;
}

/**
 * Compares every persona of a project, as its files are now, with a commit. Parents are merged on
 * both sides, so a child shows what it gains through one. Nothing of either side is run.
 *
 * @throws PersonaError when `ref` is no commit of the project's repository.
 */
export function diffBase(
  ref: string,
  options: Omit<DiscoveryOptions, "formats"> & { readonly programs?: ProgramTable } = {},
): BaseDiff {
  const { root, env } = placeOf(options);
  const base = new BaseFiles(ref, { root, env });
  const now = askGit(
    ["ls-files", "-zco", "--exclude-standard"],
    { root, env },
    "Cannot list files.",
  );
  const levels = new Set([
    "",
    ...[...base.paths, ...now].flatMap((path) => levelOfPersonaPath(path) ?? []),
  ]);
  const copy = realPath(mkdtempSync(join(tmpdir(), "personakit-base-")));
  try {
    base.copyTo(
      copy,
      (path) => levelOfPersonaPath(path) !== undefined || /^[^/]+\.md$/i.test(path),
    );
    const personas = new Map<string, PersonaChange>();
    const errors = new Map<string, Diagnostic>();
    for (const level of [...levels].sort()) {
      mkdirSync(join(copy, level), { recursive: true });
      const before = personasAt(level, copy, env);
      const after = personasAt(level, root, env);
      for (const each of after.errors)
        errors.set(`${each.file}:${each.line}:${each.message}`, each);
      for (const key of new Set([...after.sides.keys(), ...before.sides.keys()])) {
        const [from, to] = [before.sides.get(key), after.sides.get(key)];
        const identity = [key, from?.path, to?.path].join("\0");
        const path = to?.path ?? from?.path;
        if (path === undefined || personas.has(identity)) continue;
        const isBroken = !to && after.errors.some(({ file }) => file === join(root, path));
        // Most have not changed, and that is quicker to see than to prove.
        const old = JSON.stringify(from?.persona ?? "").replaceAll(copy, () => root);
        if (isBroken || old === JSON.stringify(to?.persona)) continue;
        personas.set(identity, compare(from?.persona, to?.persona, path, { ...options, root }));
      }
    }
    const changed = [...personas.values()]
      .filter(({ status, changes }) => status !== "changed" || changes.length > 0)
      .sort((a, b) => Number(b.widens) - Number(a.widens) || (a.name < b.name ? -1 : 1));
    const widens = errors.size > 0 || changed.some((each) => each.widens);
    return { widens, personas: changed, diagnostics: [...errors.values()] };
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** What each name leads to from one folder of a project. At the root, loose files count too. */
function personasAt(level: string, root: string, env: DiscoveryOptions["env"]) {
  const cwd = existsSync(join(root, level)) ? join(root, level) : root;
  const listed = listPersonas({ cwd, root, env });
  const sides = new Map<string, Side>();
  for (const { persona, source, path } of [...listed.personas, ...listed.ruleSets])
    sides.set(persona.name.toLowerCase(), {
      persona,
      path: source === "project" ? relative(root, path) : undefined,
    });
  const all = level === "" ? selectPersonas([], { cwd, root, env }) : { ...listed, personas: [] };
  for (const persona of all.personas) {
    const path = relative(root, persona.path ?? "");
    if (/^[^/]+\.md$/i.test(path)) sides.set(`./${path}`, { persona, path });
  }
  const errors = all.diagnostics.filter(
    ({ severity, file }) => severity === "error" && file !== undefined && isWithin(root, file),
  );
  return { sides, errors };
}

function compare(
  from: Persona | undefined,
  to: Persona | undefined,
  path: string,
  options: Parameters<typeof diffAccess>[2],
): PersonaChange {
  const name = (to ?? from)?.name ?? "";
  if (!to) return { name, status: "removed", path, widens: false, changes: [] };
  const { widens, changes } = diffAccess(from ?? NO_ACCESS, to, options);
  return { name, status: from ? "changed" : "added", path, widens, changes };
}
