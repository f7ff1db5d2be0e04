import { posix } from "node:path";
import { resolveLinks } from "../../file-system.js";
import { isInside } from "../../paths/project.js";
import { findRepository } from "../../project-root.js";
import type { ParsedCall } from "../programs/parse-arguments.js";
import { isKnown, Trust, unknown, type Word } from "../words.js";
import type { CallRecorder } from "./call-recorder.js";
import type { Context, Line } from "./line.js";
import type { Upset } from "./variables.js";

/** Every text that a call may print, with `""` if it may fail. Undefined when that is not known. */
type Prints = (call: ParsedCall, does: CallRecorder) => Word[] | undefined;

/** A folder that the user's setup chooses, and the line does not. */
const USERS_FOLDER: Word = `/${unknown(Trust.inherited)}`;
const TEMPLATE = /^(.*?)(X{3,})([^X/]*)$/s;
/** With fewer, a loop could try random names until one is a word of its choice. */
const UNGUESSABLE = 6;
const MAX_NAME_BYTES = 255;

/** Whether the line may have set a variable by now. In a loop or a trap, a later command counts too. */
function mayBeSet(
  name: Upset | "TMPDIR" | "PATH" | "path",
  line: Line,
  { runner }: Context,
): boolean {
  const { variables } = line.state;
  const runsOnce = !runner || (!runner.runner && /^(?:ba|z)?sh$/.test(runner.calls[0]?.name ?? ""));
  const isInOrder = runsOnce && line.repeating + line.pendingAssignments === 0;
  return isInOrder ? variables.isAssignedYet(name) : variables.isAssigned(name);
}

/** The user's temp folder, unless the line sets its own. */
export function tempFolder(line: Line, context: Context): string | undefined {
  const { project, variables } = line.state;
  if (mayBeSet("TMPDIR", line, context) || variables.may("set any variable")) return undefined;
  const folder = project.fs.variable?.("TMPDIR") || "/tmp";
  return folder.startsWith("/") ? folder : undefined;
}

/** The random name keeps its Xs, in lower case for a file. */
const mktemp: Prints = (call, does) => {
  const [given, extra] = call.operands;
  if (extra !== undefined || !call.args.every(isKnown) || call.options.some(({ spec }) => !spec))
    return undefined;
  const temp = tempFolder(does.line, does.context);
  const chosen = call.options.findLast(({ name }) => name === "-p" || name === "--tmpdir");
  // Systems differ on which of the two folders wins.
  if (chosen?.value && call.has("-t")) return undefined;
  const folder = chosen?.value || (chosen || call.has("-t") || given === undefined ? temp : "");
  // To macOS, the word after -t is a prefix. Elsewhere it fails without Xs.
  const isPrefix = given !== undefined && call.has("-t") && !TEMPLATE.test(given);
  const template = given === undefined || isPrefix ? `${given ?? "tmp"}.XXXXXXXXXX` : given;
  const [, start, random, end = ""] = TEMPLATE.exec(template) ?? [];
  if (folder === undefined || random === undefined || (folder && template.includes("/")))
    return undefined;
  const suffix = call.values("--suffix").at(-1) ?? "";
  const name = start + (call.has("-d") ? random : random.toLowerCase()) + end + suffix;
  const path = folder ? `${folder.replace(/\/$/, "")}/${name}` : name;
  const isGuessable = random.length < UNGUESSABLE && (call.has("-u") || !path.includes("/"));
  const absolute = does.resolve(path);
  if (isGuessable || suffix.includes("/") || !absolute || does.fs.stat(absolute)) return undefined;

  const parent = posix.dirname(path);
  const isSure =
    !isPrefix &&
    !(end && call.has("--suffix")) &&
    name.length < MAX_NAME_BYTES / 4 &&
    (parent === "/tmp" || parent === temp?.replace(/\/$/, "")) &&
    does.kindOf(parent) === "directory";
  if (isSure && call.has("-d") && !call.has("-u")) does.line.freshFolders.add(absolute);
  return isSure ? [path] : [path, ""];
};

/** The line may start a repository in any folder between here and the top. */
function repositoryTops(does: CallRecorder): Word[] | undefined {
  const { project } = does.line.state;
  const here = does.resolve(".");
  if (here === undefined) return undefined;
  let folder = resolveLinks(does.fs, here, project.realRoot);
  const top = findRepository(folder, does.fs);
  if (top === undefined || !isInside(project.keyOf(top))) return undefined;
  const tops = [top];
  for (; folder !== top; folder = posix.dirname(folder)) tops.push(folder);
  return tops;
}

/** For a call that asks the user's setup, which the line must have left alone. */
const fromSetup =
  (prints: Prints): Prints =>
  (call, does) =>
    mayBeSet("change the environment", does.line, does.context) ? undefined : prints(call, does);

const asks = (question: RegExp, prints: Prints): Prints =>
  fromSetup((call, does) => (question.test(call.args.join(" ")) ? prints(call, does) : undefined));

const installed: Prints = ({ operands: [name = ""] }, { line }) =>
  line.functions.has(name) || /^(?:cd|pushd|popd)$/.test(name)
    ? undefined
    : [`${USERS_FOLDER}/${name}`, ""];

const ofPath =
  (change: (path: string, suffix?: string) => string, most: number): Prints =>
  ({ args }) => {
    const [path = "", suffix] = args;
    const isPlain = args.every((word) => /^[^-\n][^\n]*$/.test(word) && isKnown(word));
    // Node and the programs differ on repeated slashes, and on a suffix that is the whole name.
    if (!isPlain || args.length > most || /\/\/|^\/?$/.test(path)) return undefined;
    return posix.basename(path) === suffix ? undefined : [change(path, suffix)];
  };

const PRINTS = new Map<string, Prints>([
  ["mktemp", mktemp],
  ["dirname", ofPath(posix.dirname, 1)],
  ["basename", ofPath(posix.basename, 2)],
  [
    "pwd",
    ({ args }, { context: { cwd } }) => (args.length === 0 && isKnown(cwd) ? [cwd] : undefined),
  ],
  ["git", asks(/^rev-parse --show-toplevel$/, (_, does) => repositoryTops(does))],
  ["which", asks(/^\w[\w.+-]*$/, installed)],
  ["command", asks(/^-v \w[\w.+-]*$/, installed)],
  ["go", asks(/^env GO(?:PATH|BIN|ROOT|MODCACHE)$/, () => [USERS_FOLDER, ""])],
  ["npm", asks(/^(?:bin|root|prefix)(?: -g)?$/, () => [USERS_FOLDER, ""])],
  ["poetry", asks(/^env info (?:-p|--path)$/, () => [USERS_FOLDER, ""])],
  ["pipenv", asks(/^--venv$/, () => [USERS_FOLDER, ""])],
  ["conda", asks(/^info --base$/, () => [USERS_FOLDER, ""])],
  ["rustc", asks(/^--print[ =]sysroot$/, () => [USERS_FOLDER, ""])],
  ["brew", asks(/^--prefix(?: \w[\w@.-]*)?$/, () => [USERS_FOLDER, ""])],
]);

/** Every text that a command may print, if it is one of the few whose output the line decides. */
export function exactOutput(call: ParsedCall, does: CallRecorder): Word[] | undefined {
  const { variables } = does.line.state;
  // It stores what a later `go env` prints.
  if (call.name === "go" && call.args[0] === "env" && call.args.length > 2)
    variables.does("change the environment");
  if (does.context.depth === 0 || does.context.remote || does.command.variables.length > 0)
    return undefined;
  const texts = PRINTS.get(call.name)?.(call, does);
  if (!texts || variables.may("change what programs do") || variables.may("set any variable"))
    return undefined;
  // With another PATH, the program may not be found.
  const mayFail =
    mayBeSet("PATH", does.line, does.context) || mayBeSet("path", does.line, does.context);
  return mayFail && call.name !== "pwd" && !texts.includes("") ? [...texts, ""] : texts;
}
