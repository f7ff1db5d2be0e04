import { type Diagnostic, hasLimits, type Launch, type SetupItem } from "@personakit/core";
import { needsProbe } from "../code/probe-host.js";
import { lineOf, type ProjectHook, type ProjectServer, readSetup } from "./read-setup.js";
import { changedScript, inspect } from "./scripts.js";
import { isHostSetting, isInheritable } from "./variables.js";

/** An item whose value is known to be of this type. */
export type ItemOf<Value> = SetupItem & { readonly value: Value };

/** What one launch takes from a trusted project. */
export interface SetupPlan {
  readonly hooks: readonly ItemOf<ProjectHook>[];
  readonly servers: readonly ItemOf<ProjectServer>[];
  /** For Claude Code itself. */
  readonly hostEnv: Readonly<Record<string, string>>;
  /** For commands, hooks and servers. */
  readonly commandEnv: Readonly<Record<string, string>>;
  /** The persona has limits, and may change files that the project's code depends on. */
  readonly confines: boolean;
  /** Some of that code runs, so the run needs the sandbox whatever the persona's own commands are. */
  readonly runsCode: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

const CHANGES_FILES = ["Write", "Edit", "NotebookEdit", "Bash"];
/** A variable that holds a word or a number leads no program to other code. */
const PLAIN_VALUE = /^\w*$/;

/** Sorts the trusted items of a launch by where they go. */
export function planSetup({ policy, cwd, env, grantedVariables, setup = [] }: Launch): SetupPlan {
  const { root, persona } = policy;
  const { diagnostics } = readSetup({ root, cwd, env }, false);
  const changed = setup.map((item) => changedScript(item, root)).find(Boolean);
  if (changed) {
    const message = `The project's hooks, env and MCP servers are not used, because ${changed} here is not the file that you trusted. Run "persona trust", and for a pipeline commit the file.`;
    diagnostics.push({ severity: "warning", code: "untrusted-project", message });
  }
  const itemsOf = <Value>(kind: SetupItem["kind"]) =>
    (changed ? [] : setup).filter((item) => item.kind === kind) as ItemOf<Value>[];
  const hooks = itemsOf<ProjectHook>("hook");
  // A persona that needs no probe can use no MCP tool.
  const servers = needsProbe(persona) ? itemsOf<ProjectServer>("server") : [];
  const variables = itemsOf<string>("env")
    .filter(({ name }) => !grantedVariables?.includes(name))
    .map(({ name, value }) => [name, value] as const);
  const isLimited = hasLimits(persona);
  const confines =
    isLimited &&
    setup.length > 0 &&
    CHANGES_FILES.some((tool) => policy.access(tool).access !== "hidden");
  const forCommands = variables.filter(([name]) => !isHostSetting(name));
  const hasCode = ({ value: { handler }, folder }: ItemOf<ProjectHook>): boolean =>
    handler.type === "command" && !inspect(lineOf(handler), root, folder).isPlain;
  return {
    hooks,
    servers,
    // With no limits there is no wrapper to set the others, and commands inherit them.
    hostEnv: Object.fromEntries(
      variables.filter(([name]) => isHostSetting(name) || (!isLimited && isInheritable(name))),
    ),
    commandEnv: Object.fromEntries(forCommands),
    confines,
    runsCode:
      confines &&
      (servers.some(({ value }) => value.type === "stdio") ||
        forCommands.some(([, value]) => !PLAIN_VALUE.test(value)) ||
        hooks.some(hasCode)),
    diagnostics,
  };
}
