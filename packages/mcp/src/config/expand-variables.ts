import { homedir } from "node:os";
import { basename, dirname, resolve, sep } from "node:path";
import { LIMITS, nodeFileSystem } from "@personakit/core";
import { cleanText, readText } from "@personakit/core/internal";
import { EntryProblem } from "./entry-problem.js";

/** Variables by name, such as `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;

/** What the variables of one file stand for. */
export interface Variables {
  readonly env: Environment;
  /** The absolute path of the file. */
  readonly file: string;
  /** The project's folder. */
  readonly workspace: string;
  /** The defaults of VS Code's `inputs`, by id. */
  readonly inputs: ReadonlyMap<unknown, unknown>;
  /** Hears of each other file that is read, or would be if it were there. */
  readonly onFile?: ((path: string) => void) | undefined;
}

const VARIABLE = /\$\{([A-Za-z_]\w*|\/)(?::([^{}]*))?\}|\$([A-Za-z_]\w*)/g;

/**
 * Fills in variables, once: a value is never searched for more. With `bare`, `$VAR` is one too if
 * it is set. A problem names the variable only, as a default may be a secret.
 */
export function expandVariables(text: string, variables: Variables, bare: boolean): string {
  return text.replace(VARIABLE, (whole, name?: string, rest?: string, bareName = "") => {
    if (name === undefined)
      return (bare ? variableOf(variables.env, bareName) : undefined) ?? whole;
    if (rest === undefined || rest.startsWith("-")) return named(name, rest?.slice(1), variables);
    if (name === "env") {
      const [inner = "", fallback] = rest.split(/:-(.*)/s);
      return named(inner, fallback, variables);
    }
    if (name === "input") return input(rest, variables);
    if (name === "file") return readNamedFile(rest, variables).trim();
    throw new EntryProblem(`uses \${${name}:…}. Write \${VAR} or \${VAR:-default}.`);
  });
}

/** A variable of the environment, and never a method of the object that holds it. */
export function variableOf(env: Environment, name: string): string | undefined {
  return Object.hasOwn(env, name) ? env[name] : undefined;
}

/** The user's home folder. */
export const homeOf = (env: Environment): string => env.HOME || homedir();

/** A path with a leading `~` filled in. */
export function withHome(path: string, env: Environment): string {
  return path.replace(/^~(?=\/|$)/, () => homeOf(env));
}

/** The text of a file that an entry names. */
export function readNamedFile(path: string, { env, workspace, onFile }: Variables): string {
  const file = resolve(workspace, withHome(path, env));
  onFile?.(file);
  try {
    const { text } = readText(nodeFileSystem, file, LIMITS.manifestBytes, {});
    return cleanText(text, LIMITS.manifestBytes, file);
  } catch {
    throw new EntryProblem(`needs ${JSON.stringify(file)}. Check that it is a UTF-8 text file.`);
  }
}

function named(name: string, fallback: string | undefined, variables: Variables): string {
  const { env, workspace, file } = variables;
  const predefined = {
    workspaceFolder: workspace,
    workspaceRoot: workspace,
    workspacePath: workspace,
    CLAUDE_PROJECT_DIR: workspace,
    workspaceFolderBasename: basename(workspace),
    extensionPath: dirname(file),
    userHome: homeOf(env),
    pathSeparator: sep,
    "/": sep,
  };
  if (fallback !== undefined) return variableOf(env, name) || fallback;
  const value = variableOf(env, name) ?? variableOf(predefined, name);
  if (value !== undefined) return value;
  throw new EntryProblem(`needs the variable ${name}. Set it, or write \${${name}:-default}.`);
}

/** Nobody can be asked for an input, since the gateway's standard input belongs to its client. */
function input(id: string, { env, inputs }: Variables): string {
  const name = `MCP_INPUT_${id.toUpperCase().replace(/\W/g, "_")}`;
  const value = variableOf(env, name) ?? inputs.get(id);
  if (typeof value === "string") return value;
  throw new EntryProblem(`needs the input ${JSON.stringify(id)}. Set the variable ${name}.`);
}
