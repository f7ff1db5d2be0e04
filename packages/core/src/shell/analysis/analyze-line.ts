import { posix } from "node:path";
import { resolveLinks } from "../../file-system.js";
import { LIMITS } from "../../limits.js";
import type { Project } from "../../paths/project.js";
import type { FindProgram } from "../programs/program.js";
import { isKnown } from "../words.js";
import { noteBorrowedConfig } from "./borrowed-config.js";
import type { LineEffects } from "./effects.js";
import { type AnalysisState, type Context, type Line, startOf } from "./line.js";
import { Variables } from "./variables.js";
import { Walker } from "./walker.js";

const MAX_PASSES = 4;

/**
 * Works out all that a shell line could do, starting in `cwd`. It throws, with a reason that
 * completes "The line cannot be checked: …", when the line does not parse or is past a limit.
 * The result also says where zsh would read the line differently, if it may be the one to run it.
 */
export function analyzeLine(
  text: string,
  cwd: string,
  project: Project,
  programs: FindProgram,
  shell: "bash" | "bash or zsh" = "bash",
): LineEffects {
  if (text.length > LIMITS.shellLineLength) throw new Error("it is longer than 1 MB");
  if (!isKnown(text)) throw new Error("it contains a control character");
  const start = startOf(text, cwd, shell !== "bash");
  // Most lines use no value, and are spared the work of following any.
  const usesValues = /[$`]|xargs/.test(text);
  const walk = (asZsh: boolean, variables = new Variables(usesValues)): LineEffects => {
    try {
      return walkLine(start, { project, programs, variables, created: new Map(), asZsh, work: 0 });
    } catch (error) {
      // Trying every value can lead to too many folders or passes.
      if (!variables.followed) throw error;
      return walk(asZsh, new Variables(false));
    }
  };
  const effects = walk(false);
  if (effects.zshDifferences.some(({ followed }) => followed)) effects.inZsh = walk(true);
  return effects;
}

function walkLine(start: Context, state: AnalysisState): LineEffects {
  // In a loop, a later command comes before an earlier one. So the line is walked again whenever
  // it turns out to change a variable that it has used, or to create a file that a glob may match.
  for (let pass = 1; pass <= MAX_PASSES; pass++) {
    const { line } = new Walker(state);
    line.visited.push(start.cwd);
    state.variables.stale = false;
    state.variables.pass = pass;
    line.runScript(start.script, start);
    for (const walk of line.deferred.splice(0))
      for (const folder of new Set(line.visited)) walk(folder);
    const creates = pass === 1 && line.globbed && noteCreatedFiles(line);
    if (!creates && !state.variables.stale) return withIndirectUses(line);
    if (pass === MAX_PASSES - 1 && !state.variables.followed) state.variables.distrustAll();
  }
  throw new Error("its variables are too entangled to follow");
}

function noteCreatedFiles({ effects, state: { project, created } }: Line): boolean {
  for (const { use, certainty } of effects.files) {
    if (use.access !== "write" || certainty !== "known") continue;
    let path = resolveLinks(
      project.fs,
      posix.resolve(use.cwd ?? project.root, use.path),
      project.realRoot,
    );
    for (; !project.fs.stat(path); path = posix.dirname(path)) {
      const names = created.get(posix.dirname(path)) ?? new Set();
      created.set(posix.dirname(path), names.add(posix.basename(path)));
      if (path === "/") break;
    }
  }
  return created.size > 0;
}

/** Adds the files that are reached through the line's own links and descriptors. */
function withIndirectUses(line: Line): LineEffects {
  const { effects, links } = line;
  if (line.trustsNames !== undefined && effects.writesFiles)
    effects.unknowns.push({
      source: line.trustsNames,
      what: "a script with the names of files that the line may create",
    });
  noteBorrowedConfig(line);
  if (line.writesDescriptor && line.oddDescriptors) {
    for (const file of line.openedToRead) {
      effects.files.push({ ...file, use: { ...file.use, access: "write" }, via: ">" });
    }
  }
  // The loop also visits what it appends, which follows a link to a link.
  for (const file of links.length > 0 ? effects.files : []) {
    const { path, cwd, keepsLastLink } = file.use;
    const used =
      posix.normalize(path.startsWith("/") ? "/" : `${cwd}/`) +
      path.replace(/^\/|(?<=^|\/)\.\/+/g, "");
    for (const link of links) {
      line.spend(16);
      const spelling = [used, posix.resolve(used)].find((candidate) =>
        `${candidate}/`.startsWith(`${link.path}/`),
      );
      if (spelling === undefined || (keepsLastLink && spelling === link.path)) continue;
      effects.files.push({
        ...file,
        use: { ...file.use, path: link.target + spelling.slice(link.path.length) },
      });
    }
  }
  return effects;
}
