import { posix } from "node:path";
import type { Word } from "../words.js";
import { ignoreRulings } from "./ignore-files.js";
import { type Maybe, namePattern, pathPattern } from "./name-patterns.js";
import type { Beneath, Does, ProgramCall } from "./program.js";

type SkipIn = (folder: Word) => Beneath["skip"];

/** At least the names that each of ripgrep's common types selects, in any recent version. */
const TYPES: Readonly<Record<string, RegExp>> = {
  c: /\.(?:[ch](?:\.in)?|cats)$/i,
  cpp: /\.(?:[ch](?:pp|xx)?|cc|hh|inl)(?:\.in)?$/i,
  cs: /\.cs$/,
  csharp: /\.cs$/,
  css: /\.s?css$/,
  go: /\.go$/,
  html: /\.(?:ejs|html?)$/,
  java: /\.(?:java|jspx?|properties)$/,
  js: /\.(?:[cm]?js|jsx|vue)$/,
  json: /\.(?:json|sarif|lock)$/,
  kotlin: /\.kts?$/,
  lua: /\.lua$/,
  markdown: /\.(?:markdown|md\w*|mkdn?)$/,
  md: /\.(?:markdown|md\w*|mkdn?)$/,
  php: /\.(?:php\d?|pht(?:ml)?)$/,
  py: /\.pyi?$/,
  python: /\.pyi?$/,
  ruby: /\.(?:gemspec|rbw?|irbrc|ru|rake)$|file$/,
  rust: /\.rs$/,
  sql: /\.p?sql$/,
  swift: /\.swift$/,
  toml: /\.(?:toml|lock)$/,
  ts: /\.(?:[cm]?ts|tsx)$/,
  txt: /\.txt$/,
  typescript: /\.(?:[cm]?ts|tsx)$/,
  yaml: /\.ya?ml$/,
};

function isTooDeep(call: ProgramCall, relative: string): boolean {
  return relative.split("/").length > Number.parseInt(call.values("--max-depth").at(-1) ?? "", 10);
}

/** Any of the `--no-ignore…` options is taken to turn off all ignore files. */
function rulingsOf(
  call: ProgramCall,
  does: Does,
  folder: Word,
  ownFile: string,
): ReturnType<typeof ignoreRulings> {
  const ruling = ignoreRulings(does, folder, [ownFile, ".ignore"]);
  const off = call.options.some(({ name }) =>
    /^--(?:no-ignore(?!-messages)|unrestricted)/.test(name),
  );
  // An ignore file that is not read here may re-include any file.
  const unmentioned = call.has("--ignore-file") ? false : undefined;
  return (relative, kind) => {
    const ignored = ruling(relative, kind);
    return (off && ignored) || ignored === undefined ? unmentioned : ignored;
  };
}

/** What ripgrep passes over. Globs outrank ignore files, which outrank types and hiding. */
export function ripgrepSkip(call: ProgramCall, does: Does): SkipIn {
  const ignoreCase = call.has("--glob-case-insensitive");
  const globs = ["--glob", "--iglob"].flatMap((option) =>
    call.values(option).map((glob) => ({
      includes: !glob.startsWith("!"),
      test: pathPattern(glob.replace(/^!/, ""), ignoreCase || option === "--iglob"),
    })),
  );
  const needsGlob = call.values("--glob", "--iglob").some((glob) => /^[\w*./{[?]/.test(glob));
  const redefined = call.has("--type-add");
  const types = call
    .values("--type")
    .map((type) => (Object.hasOwn(TYPES, type) && !redefined ? TYPES[type] : undefined));
  const showsHidden =
    call.has("--hidden") || call.options.filter(({ name }) => name === "--unrestricted").length > 1;

  return (folder) => {
    const ruling = rulingsOf(call, does, folder, ".rgignore");
    const here = does.resolve(".");
    const start =
      here && folder.startsWith(`${here}/`)
        ? folder.slice(here.length + 1)
        : folder === here
          ? "."
          : folder;
    // Globs see the path as it is spelt, so an unusual spelling may slip past an exclusion.
    const isUsual = posix.normalize(start) === start.replace(/^\.\/(?=.)/, "");
    return (relative, kind) => {
      if (kind === "link" || isTooDeep(call, relative)) return true;
      const isFolder = kind === "directory";
      const path = posix.join(start, relative);
      const glob = globs.findLast(
        ({ includes, test }) => (isUsual ? test(path, isFolder) : undefined) ?? includes,
      );
      if (glob) return !glob.includes;
      if (needsGlob && !isFolder) return true;
      const ignored = ruling(relative, kind);
      if (ignored) return true;
      const name = posix.basename(relative);
      if (types.length > 0 && !isFolder) return types.every((type) => type?.test(name) === false);
      return ignored === undefined && !showsHidden && name.startsWith(".");
    };
  };
}

/** What fd does not find, either by itself or inside a folder that it finds. */
export function fdSkip(call: ProgramCall, does: Does): SkipIn {
  const [pattern = ""] = call.operands;
  const excluded = call
    .values("--exclude")
    .filter((glob) => !glob.includes("/"))
    .map((glob) => pathPattern(glob));
  const extensions = call
    .values("--extension")
    .map((ending) => namePattern(`*.${ending.replace(/^\./, "")}`, true));
  const glob = call.has("--glob") && !call.has("--regex") ? pathPattern(pattern, true) : undefined;
  const matchesPattern = (name: string): Maybe => {
    if (call.has("--full-path") || pattern === "") return undefined;
    if (glob) return glob(name, true);
    return /^[\w-]+$/.test(pattern)
      ? name.toLowerCase().includes(pattern.toLowerCase())
      : undefined;
  };
  const mayMatch = (name: string): boolean =>
    matchesPattern(name) !== false &&
    (extensions.length === 0 || extensions.some((test) => test(name) !== false));
  const types = call.values("--type");
  const onlyFiles = types.length > 0 && types.every((type) => type === "f" || type === "file");

  return (folder) => {
    const ruling = rulingsOf(call, does, folder, ".fdignore");
    return (relative, kind) => {
      const names = relative.split("/");
      if (!onlyFiles && names.slice(0, -1).some(mayMatch)) return false;
      const name = names.at(-1) as string;
      if (isTooDeep(call, relative) || excluded.some((test) => test(name, kind === "directory")))
        return true;
      const hidden = name.startsWith(".") && !call.has("--hidden", "--unrestricted");
      return (ruling(relative, kind) ?? hidden) || (kind !== "directory" && !mayMatch(name));
    };
  };
}
