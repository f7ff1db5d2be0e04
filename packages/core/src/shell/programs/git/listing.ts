import { isKnown, mayBeOption } from "../../words.js";
import type { ParsedCall } from "../parse-arguments.js";

const FILTERS = "--list --contains --no-contains --merged --no-merged --points-at".split(" ");
const SHOWS = "--sort --format --color --no-color --column --no-column --ignore-case --omit-empty";
const GETTERS = "--get --get-all --get-regexp --get-urlmatch --list".split(" ");
const OF_CONFIG = `--global --system --local --worktree --file --type --bool --int --path --null
  --default --name-only --show-origin --show-scope --includes`;

function hasOnly({ options }: ParsedCall, names: string, more: readonly string[] = []): boolean {
  const allowed = [...names.split(/\s+/), ...more];
  return options.every(({ name }) => allowed.includes(name));
}

/** Without a filter, an operand is the name of a ref to make. */
function listsRefs(call: ParsedCall, own: string): boolean {
  return (
    hasOnly(call, `${SHOWS} ${own}`, FILTERS) &&
    (call.operands.length === 0 || call.has(...FILTERS))
  );
}

function readsConfig(call: ParsedCall): boolean {
  const [first = "", ...rest] = call.operands;
  const gets = call.has(...GETTERS) || first === "get" || first === "list";
  return (
    call.args.every(isKnown) &&
    hasOnly(call, OF_CONFIG, GETTERS) &&
    (gets || (first.includes(".") && rest.length === 0))
  );
}

/**
 * For a git command that can both list and change: the words that name its listing form, when this
 * call only lists. No pattern can tell `git branch -v` from `git branch -v new`.
 */
export function listingForm(call: ParsedCall): string[] | undefined {
  const { name, operands } = call;
  if (call.loose.some(mayBeOption)) return undefined;
  const when = (lists: boolean, word: string) => (lists ? [name, word] : undefined);
  switch (name) {
    case "branch":
      return when(
        listsRefs(call, "--all --remotes --verbose --show-current --abbrev --no-abbrev"),
        "--list",
      );
    case "tag":
      return when(listsRefs(call, "-n"), "--list");
    case "config":
      return when(readsConfig(call), "--list");
    case "reflog":
      return when(
        call.args.every((word) => isKnown(word) && !/^(?:expire|delete|drop|write)$/.test(word)),
        "show",
      );
    case "symbolic-ref":
      return when(
        operands.length === 1 && call.args.every(isKnown) && hasOnly(call, "--quiet --short"),
        "HEAD",
      );
    default:
      return undefined;
  }
}
