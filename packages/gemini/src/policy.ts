import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Persona, PersonaError } from "@personakit/core";
import { CALLER_SERVER, type HostSession } from "@personakit/host-kit";
import { SYSTEM_FOLDER } from "./folders.js";
import type { Tickets } from "./tickets.js";
import { COMPLETE_TASK, limitsHosts, TICKETED, TOOLS, UNUSED_TOOLS } from "./tools.js";

type Rule = Readonly<Record<string, string | number | readonly string[]>>;

/** These values are written alike in JSON and in TOML. */
const toToml = (rules: readonly Rule[]): string =>
  rules
    .flatMap((rule) => [
      "[[rule]]",
      ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
    ])
    .join("\n");

/** Rules that outrank the user's. Gemini CLI runs a call whose hook failed, unless these stop it. */
export function refusals(session: HostSession, tickets: Tickets): string {
  const known = Object.keys(TOOLS);
  const hidden = known.filter((name) => name !== "search_file_content" && !session.offers(name));
  if (hidden.includes("grep_search")) hidden.push("search_file_content");
  if (limitsHosts(session.launch.policy.persona)) hidden.push("web_fetch");
  const deny = { decision: "deny", priority: 999 };
  return toToml([
    { ...deny, toolName: [...hidden, ...UNUSED_TOOLS] },
    {
      ...deny,
      toolName: TICKETED,
      argsPattern: tickets.absent,
      denyMessage: "The persona did not answer.",
    },
  ]);
}

/** Rules that the user's own outrank. With a person present, the host's prompts stay. */
export function defaults(
  { launch, callerTools }: HostSession,
  tickets: Tickets,
  isAttended: boolean,
): string {
  const allow = { decision: "allow", priority: 0 };
  const servers = { toolName: "*", mcpName: "*" };
  const rules: Rule[] = [{ ...allow, toolName: COMPLETE_TASK }];
  if (callerTools.length > 0)
    rules.push({ ...allow, toolName: "*", mcpName: CALLER_SERVER, priority: 999 });
  if (!mayUseServers(launch.policy.persona))
    rules.push({ ...servers, decision: "deny", priority: 998 });
  if (isAttended) return toToml(rules);
  return toToml([
    ...rules,
    // Under a rule with no pattern, the host refuses a command outside its own folder.
    { ...allow, toolName: TICKETED, argsPattern: tickets.present },
    { ...allow, toolName: Object.keys(TOOLS).filter((name) => !TICKETED.includes(name)) },
    { ...allow, ...servers },
  ]);
}

function mayUseServers({ allow, ask }: Persona): boolean {
  return allow.every(
    ({ rules, readOnly, fallback }) =>
      readOnly || fallback || [...rules, ...ask].some(({ tool }) => /^mcp__|\*/.test(tool)),
  );
}

/**
 * With system policies, Gemini CLI ranks ours below them, so an allow there would pass a call
 * that our hook never answered.
 */
export function checkSystemPolicies(folder = join(SYSTEM_FOLDER, "policies")): void {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  const opening = files
    .filter((name) => name.endsWith(".toml"))
    .map((name) => join(folder, name))
    .find((file) => /["'](?:allow|ask_user)["']/.test(readFileSync(file, "utf8")));
  if (!opening) return;
  const message = `${opening} lets calls through above any rule of ours, so Gemini CLI cannot be made to refuse by default. Ask its administrator to keep only deny rules there, or use another adapter.`;
  throw PersonaError.of("gemini-system-policy", message);
}
