import { posix } from "node:path";
import {
  isKnown,
  mayRunCode,
  type Project,
  type ShellCommand,
  UNKNOWN_PROGRAM,
} from "@personakit/core/internal";
import { soundsHardToUndo } from "./hard-to-undo.js";
import { isOperand, leadingOptions, OPTION, optionPattern } from "./options.js";
import { HOME, isSafe, NAME } from "./safe-text.js";

const set = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

const SHELLS = set("bash sh zsh dash ksh fish source .");
const INTERPRETER = /^(?:python[\d.]*|pypy3?|node|nodejs|tsx|ts-node|ruby|perl|php|lua|Rscript)$/;
const NEVER = set("sudo doas su pkexec eval exec");
const LAUNCHERS = set("npx bunx pnpx uvx");

/** No rule covers one of these whole. */
const BY_SUBCOMMAND = set(`git gh glab tea npm pnpm yarn bun deno go cargo rustup dotnet swift mix
  pip pip3 pipx uv poetry pipenv pdm hatch conda bundle gem composer twine make just task mise rake
  gradle gradlew mvn mvnw sbt bazel docker docker-compose podman kubectl helm terraform tofu pulumi
  aws gcloud az vercel netlify fly flyctl wrangler firebase heroku brew apt apt-get systemctl tmux`);

/** These name the work only with their next word. */
const GROUP =
  /^(?:(?:gh|glab|tea) (?!api$|status$|browse$)\S+|(?:aws|az) \S+|gcloud \S+(?: \S+)?|(?:docker|podman) (?:compose|image|container|volume|network|system|buildx)|uv (?:pip|tool)|go tool|(?:npm|pnpm|yarn|bun|mise) run(?:-script)?|deno task|yarn workspace(?: \S+)?)$/;

/** These run whatever follows them. */
const RUNS_NEXT =
  /^(?:(?:uv|uv tool|poetry|pipenv|pdm|hatch|pipx|conda) run|(?!docker|podman|kubectl)\S+ (?:exec|x|dlx))$/;

/** A script's variants, such as `test:unit`, are as harmless as it is. */
const HARMLESS_SCRIPT = /^(?:test|lint|build|check|format|fmt|typecheck|dev)(?=:)/;

const SUBCOMMAND = /^[a-z][a-z0-9]{0,19}(?:[-:_][a-z0-9]{1,20}){0,3}$/;
const MAX_DEPTH = 4;

/** Whether a command pattern allows about as much as bare `Bash` does. */
export function allowsAnyCommand(pattern: string): boolean {
  const [program = "", ...rest] = pattern
    .replace(/:\*$/, " *")
    .replace(/^(?:\w+=\S*\s+)+/, "")
    .split(/\s+/);
  if (/^(?:\w+=.*)?\*$/.test(program)) return true;
  const name = posix.basename(program.replace(/\*$/, ""));
  const isOpen = /^(?:-\w+ ?)?\*$/.test(rest.join(" ") || program.slice(-1));
  return isOpen && (SHELLS.has(name) || NEVER.has(name) || name === "env");
}

/**
 * The pattern that allows a command and others of its kind, such as `git commit *`. It holds names
 * only, and none of the user's text. Undefined when no pattern short of any command would do.
 */
export function patternFor(
  command: ShellCommand,
  all: readonly ShellCommand[],
  project: Project,
): string | undefined {
  const settings = command.variables.map((setting) => setting.slice(0, setting.indexOf("=")));
  if (!settings.every((name) => isSafe(name, /^\w+$/))) return undefined;
  const body = withCodeOptions(ownPattern(command, all, project), command);
  const pattern = body && [...settings.map((name) => `${name}=*`), body].join(" ");
  return pattern && !allowsAnyCommand(pattern) ? pattern : undefined;
}

const isTool = (word = ""): boolean =>
  BY_SUBCOMMAND.has(word) || INTERPRETER.test(word) || LAUNCHERS.has(word);

/** The one pattern for all uses of a program, and how many different ones call for it. */
export function familyOf(pattern: string): { pattern: string; minMembers: number } | undefined {
  const group =
    /^(?:gh (?:pr|issue|run)|(?:npm|pnpm|bun|mise) run|make|just|task|tmux)(?= [a-z])/.exec(
      pattern,
    )?.[0];
  if (group) return { pattern: `${group} *`, minMembers: group.startsWith("gh") ? 4 : 6 };
  const [program = "", ...args] = pattern.split(" ");
  const folder = /^\.\/(?:scripts|bin|tools)\//.exec(program)?.[0];
  if (folder) return { pattern: `${folder}*`, minMembers: 4 };
  const name = posix.basename(program);
  const isOwnTool = !isTool(name) && !SHELLS.has(name) && !/=|^(?:export|env)$/.test(program);
  // A program that starts other tools is a wrapper, and is never allowed whole.
  return isOwnTool
    ? {
        pattern: `${program} *`,
        minMembers: args.some(isTool) ? Infinity : program.includes("/") ? 2 : 5,
      }
    : undefined;
}

function ownPattern(
  command: ShellCommand,
  all: readonly ShellCommand[],
  project: Project,
): string | undefined {
  const words = withoutFolder(command);
  const [call, subcommand] = command.calls;
  if (!call || NEVER.has(call.name)) return undefined;
  const inner = all.find(({ runner, implied }) => runner === command && !implied);
  if (inner && !SHELLS.has(call.name) && !BY_SUBCOMMAND.has(call.name)) {
    // What a wrapper starts is judged too.
    const wrapper = spell(words[0], project);
    const started = patternOfWords(inner.words, project);
    return wrapper && started && `${wrapper}${words[1] === inner.words[0] ? "" : " *"} ${started}`;
  }
  return patternOfWords(words, project, {
    isListed: call.program !== UNKNOWN_PROGRAM,
    subcommandAt: subcommand && words.length - subcommand.args.length - 1,
  });
}

/** An allow for `cd` covers the folder of `git -C`. */
export function withoutFolder(command: ShellCommand): readonly string[] {
  const words = command.plainWords ?? command.words;
  return words[0] === "git" && words[1] === "-C" ? ["git", ...words.slice(3)] : words;
}

/** An allow has to spell an option that loads code. That is no wider for a program that runs code anyway. */
function withCodeOptions(pattern: string | undefined, command: ShellCommand): string | undefined {
  const [option] = command.executes;
  if (!pattern || typeof option !== "string" || pattern.split(" ").includes(option)) return pattern;
  if (!OPTION.test(option) || !mayRunCode({ ...command, executes: [], variables: [] }, {}))
    return pattern;
  const head = pattern.replace(/ \*.*$/, "");
  const follows = command.words[head.split(" ").length]?.startsWith(option);
  return `${head}${follows ? "" : " *"} ${option}*`;
}

interface Hints {
  /** The program table knows it. */
  readonly isListed?: boolean;
  readonly subcommandAt?: number | undefined;
  readonly depth?: number;
}

function patternOfWords(
  words: readonly string[],
  project: Project,
  { isListed = false, subcommandAt, depth = 0 }: Hints = {},
): string | undefined {
  const [first, ...args] = words;
  const program = spell(first, project);
  if (!program || depth > MAX_DEPTH) return undefined;
  const name = posix.basename(program);
  if (NEVER.has(name)) return undefined;
  if (args.length === 0 && !isListed) return program;
  const next = (rest: readonly string[]) => patternOfWords(rest, project, { depth: depth + 1 });
  let rest: string | undefined;
  if (SHELLS.has(name)) rest = shellArguments(args, project);
  else if (INTERPRETER.test(name)) rest = interpreterArguments(args, next);
  else if (LAUNCHERS.has(name)) rest = launched(args, next);
  else if (BY_SUBCOMMAND.has(name)) rest = subcommandArguments(name, args, subcommandAt, next);
  else if (name === "export") rest = exported(args);
  else if (name === "env" || name === "printenv") rest = args.length === 0 ? "" : undefined;
  else rest = isListed ? "*" : unlistedArguments(args, next);
  return rest === undefined ? undefined : `${program} ${rest}`.trimEnd();
}

type Next = (words: readonly string[]) => string | undefined;

/** A program's name, or its path as any checkout and any user would write it. */
function spell(word: string | undefined, { root, home }: Project): string | undefined {
  if (word === undefined || !isKnown(word)) return undefined;
  if (word === ":" || word === "[") return word;
  let path = word;
  if (word.startsWith(`${root}/`)) path = `.${word.slice(root.length)}`;
  else if (word.startsWith(`${home}/`)) path = `~${word.slice(home.length)}`;
  else if (/^(?!\.\.?\/)[^/]+\//.test(word)) path = `./${word}`;
  const namesUser = HOME.test(path) || /\/(?:home|Users)\/|-(?:home|Users)-/.test(path);
  return isSafe(path.replace(/^~/, ""), NAME) && !namesUser ? path : undefined;
}

function shellArguments(args: readonly string[], project: Project): string | undefined {
  const [first, second = ""] = args;
  if (first === undefined) return undefined;
  if (/^-[a-z]*c$/.test(first)) {
    const start = /^\s*([a-z][\w-]*)\s/.exec(second)?.[1];
    const isProgram = start && (BY_SUBCOMMAND.has(start) || /^(?:cd|set|ls|rg|cat)$/.test(start));
    return isProgram ? `${first} ${start} *` : undefined;
  }
  if (OPTION.test(first)) {
    const rest = shellArguments(args.slice(1, 2), project);
    return rest && `${first} ${rest}`;
  }
  const script = spell(first, project);
  if (!script) return undefined;
  if (first.startsWith(`${project.root}/`)) return `*${script.slice(1)} *`;
  return `${first.startsWith("/") ? script : first} *`;
}

function interpreterArguments(args: readonly string[], next: Next): string | undefined {
  const [first] = args;
  if (first === undefined) return "";
  if (first === "-m") {
    const module = next(args.slice(1));
    return module && `-m ${module.replace(/^\S+$/, "$& *")}`;
  }
  if (first === "-") return "- *";
  if (first.startsWith("-")) return optionPattern(first);
  return scriptPattern(first) ?? (isSafe(first, /^\w[\w./-]*$/) ? `${first} *` : undefined);
}

/** Scripts come and go, and one that the persona can write may do whatever any other does. */
function scriptPattern(word: string): string | undefined {
  const extension = /\.(?:py|[cm]?[jt]sx?|rb|pl|php|lua|R)$/.exec(word)?.[0];
  if (extension && soundsHardToUndo(posix.basename(word)) && isSafe(posix.basename(word), NAME))
    return `*${posix.basename(word)} *`;
  return extension && `*${extension} *`;
}

/** The options of a launcher, and then what it starts. */
function launched(args: readonly string[], next: Next): string | undefined {
  const at = args.findIndex((_, index) => isOperand(args, index));
  const options = leadingOptions(args.slice(0, at));
  const started = at < 0 ? undefined : next(args.slice(at));
  // A tool is one job, whatever its options.
  return options && started && [...options, started.replace(/^(\S+)(?: -.*)?$/, "$1 *")].join(" ");
}

function subcommandArguments(
  name: string,
  args: readonly string[],
  subcommandAt: number | undefined,
  next: Next,
): string | undefined {
  const path = [name];
  const kept: string[] = [];
  do {
    const from = kept.length;
    const at =
      from === 0 && subcommandAt && isOperand(args, subcommandAt - 1)
        ? subcommandAt - 1
        : args.findIndex((_, index) => index >= from && isOperand(args, index));
    const options = leadingOptions(args.slice(from, at < 0 ? undefined : at));
    const word = args[at];
    if (!options) return undefined;
    kept.push(...options);
    if (word === undefined) return kept.join(" ");
    const script = /^(?:bun|deno)$/.test(name) && scriptPattern(word);
    if (script) return [...kept, script].join(" ");
    if (!isSafe(word, /^[\w@:][\w@./:-]*$/))
      return options.length > 0 ? optionsAlone(kept) : undefined;
    const stem = HARMLESS_SCRIPT.exec(word)?.[0];
    if (stem) return [...kept, `${stem}:*`].join(" ");
    kept.push(word);
    path.push(word);
    if (RUNS_NEXT.test(path.join(" "))) {
      const rest = launched(args.slice(kept.length), next);
      return rest && [...kept, rest].join(" ");
    }
  } while (GROUP.test(path.join(" ")));
  // Any further word would be another target.
  return [...kept, ...(name === "make" && kept.length === args.length ? [] : ["*"])].join(" ");
}

/** `bun -e CODE` has no subcommand. */
function optionsAlone(kept: readonly string[]): string | undefined {
  return /^(?:-e|--eval|-p|--print)$/.test(kept.join(" ")) ? `${kept[0]} *` : undefined;
}

function exported(args: readonly string[]): string | undefined {
  const names = args.map((word) => word.split("=", 1)[0]);
  if (names.length === 0 || !names.every((name) => isSafe(name, /^\w+$/))) return undefined;
  return names.map((name) => `${name}=*`).join(" ");
}

/** A program that the table lacks may have subcommands, or be a wrapper. */
function unlistedArguments(args: readonly string[], next: Next): string | undefined {
  const [first = "", second] = args;
  if (isTool(first) && second !== undefined) return next(args);
  if (first.startsWith("-")) return optionPattern(first);
  if (!isSafe(first, SUBCOMMAND) || first.includes("_")) return "*";
  const started = isTool(second) || /^(?:exec|proxy)$/.test(first) ? next(args.slice(1)) : "*";
  return started && `${first} ${started}`;
}
