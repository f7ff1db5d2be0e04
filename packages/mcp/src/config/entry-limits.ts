import * as v from "valibot";
import type { ToolLimit } from "../gateway/types.js";
import { type Fields, isFields } from "../protocol/json.js";
import { lostLimit, readKeys } from "./entry-problem.js";
import { flag, names, tableOf, text } from "./key-schemas.js";

const LISTS = v.object({
  enabled_tools: names,
  includeTools: names,
  disabled_tools: names,
  disabledTools: names,
  excludeTools: names,
});
const COPILOT = v.object({ tools: names });
const CODEX = v.object({
  tools: tableOf(
    v.object({ enabled: flag, approval_mode: v.optional(text) }, "must be an object."),
  ),
});

/** A key of some other client, or a misspelt one, that plainly limits tools. */
const SOUNDS_LIKE_LIMIT =
  /^(?:allow|den[iy]|block|forbid|hid|exclu|inclu|enab|disa|omit).*tools?(?:$|_)|^tools?_?(?:filter|permission|polic|allow|deny|block)/i;
const isSet = (value: unknown): boolean => !!value && !(Array.isArray(value) && value.length === 0);

/** The limits that an entry puts on its server's tools. Throws for one that cannot be applied. */
export function entryLimits(entry: Fields): ToolLimit[] {
  refuseOtherLimits(entry);
  const lists = readKeys(LISTS, entry);
  const limits: ToolLimit[] = [
    { key: "enabled_tools", only: lists.enabled_tools },
    // Gemini takes `name(anything)` for the name.
    { key: "includeTools", only: lists.includeTools?.map((name) => name.replace(/\(.*/s, "")) },
    { key: "disabled_tools", except: lists.disabled_tools },
    { key: "disabledTools", except: lists.disabledTools },
    { key: "excludeTools", except: lists.excludeTools },
    isFields(entry.tools) ? codexTools(entry) : copilotTools(entry),
  ];
  return limits.filter(({ only, except }) => only || except?.length);
}

function copilotTools({ tools: given }: Fields): ToolLimit {
  const list = typeof given === "string" ? given.split(",").map((name) => name.trim()) : given;
  const { tools } = readKeys(COPILOT, { tools: list });
  return { key: "tools", only: tools?.includes("*") ? undefined : tools };
}

function codexTools(entry: Fields): ToolLimit {
  const tools = Object.entries(readKeys(CODEX, entry).tools ?? {});
  for (const [name, tool] of tools)
    refuseApproval(`tools.${name}.approval_mode`, tool.approval_mode);
  const except = tools.filter(([, { enabled }]) => enabled === false).map(([name]) => name);
  return { key: "tools", except };
}

function refuseApproval(key: string, mode: unknown): void {
  if (mode === undefined || mode === "auto" || mode === "approve") return;
  throw lostLimit(key, 'Write it as an "ask" in the persona');
}

function refuseOtherLimits(entry: Fields): void {
  refuseApproval("default_tools_approval_mode", entry.default_tools_approval_mode);
  const ownCommand = "Make the command itself confine the server";
  if (entry.sandboxEnabled) throw lostLimit("sandboxEnabled", ownCommand);
  for (const key of ["environment_id", "experimental_environment"]) {
    if ((entry[key] ?? "local") !== "local") throw lostLimit(key, ownCommand);
  }
  for (const [key, value] of Object.entries(entry)) {
    if (!(key in LISTS.entries) && SOUNDS_LIKE_LIMIT.test(key) && isSet(value)) {
      throw lostLimit(key, 'Use "includeTools" or "excludeTools"');
    }
  }
}
