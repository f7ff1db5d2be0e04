import { resolve } from "node:path";
import { escapesSandbox, limitsPastText } from "../../adapter/report-limits.js";
import type { Diagnostic } from "../../diagnostics.js";
import { nodeFileSystem } from "../../file-system.js";
import { claudeSubagent } from "../../formats/claude-subagent.js";
import { summarize } from "../../policy/decision.js";
import { advisoryLimits } from "../../policy/reach/advisory-limits.js";
import { profileTool } from "../../tools/tool-profile.js";
import { type LintContext, warning } from "../lint-context.js";

/** Tools that do one job, and the limit that binds them all. */
const JOBS = [
  {
    named: ["Write", "Edit"],
    others: ["Write", "Edit", "NotebookEdit", "Bash"],
    job: "change files",
    fix: "put Write under `permissions.deny`",
  },
  {
    named: ["Read"],
    others: ["Grep", "Bash"],
    job: "read files",
    fix: "put Read under `permissions.deny`",
  },
  {
    named: ["WebFetch"],
    others: ["Bash"],
    job: "reach the network",
    fix: "set `sandbox.allowed_domains`",
  },
];

/** Name lists that remove one tool, and leave another that does the same. */
export function* openDoors({ persona, planner }: LintContext): Iterable<Diagnostic> {
  const always = planner.under(new Set());
  const isOpen = (name: string): boolean => {
    const { decision, grants } = always.plan(profileTool({ name }), persona.allow);
    return decision.verdict === "allow" && grants.length === 0;
  };
  for (const { named, others, job, fix } of JOBS) {
    const rule = persona.remove.find(({ tool }) => named.includes(tool));
    const shellIsBound =
      named[0] === "WebFetch"
        ? persona.allowedDomains !== undefined
        : persona.deny.some(({ tool, scope, when }) => tool === named[0] && !scope && !when);
    if (!rule) continue;
    const open = others.filter((name) => !(name === "Bash" && shellIsBound) && isOpen(name));
    if (open.length === 0) continue;
    const message = `"${rule.text}" removes only that tool: ${open.join(", ")} can still ${job}. Remove ${open.length > 1 ? "them" : "it"} too, or ${fix}.`;
    yield warning("open-door", message, rule);
  }
}

/**
 * Limits that code run from the shell, with no one's approval, can pass in spite of the sandbox, or
 * because the file is a subagent, which has none. This machine's own sandbox plays no part.
 */
export function* unenforcedLimits({ persona, options }: LintContext): Iterable<Diagnostic> {
  const limits = advisoryLimits(persona, options);
  const [first] = limits;
  if (!first?.certain || first.needsApproval) return;
  const { root = ".", fs = nodeFileSystem, programs } = options;
  const isSubagent = !!persona.path && claudeSubagent.matches(resolve(persona.path), fs);
  const open = isSubagent
    ? limits.map(({ limit }) => limit)
    : limitsPastText({ persona, root, programs })
        .filter(escapesSandbox)
        .map(({ name, rule }) => rule?.text ?? name);
  if (open.length === 0) return;
  const { through } = first;
  const cause = through ? `"${through.text}"` : "The unrestricted shell";
  const cure = isSubagent
    ? "A subagent has no sandbox. Allow only commands that run no scripts, or move the file to personas/ and use persona run."
    : "The sandbox can hide named paths, but not all others. Allow Read and deny what is secret, or allow only commands that run no scripts.";
  const message = `${cause} can run code that no rule sees into, which makes these limits advisory: ${summarize(open)}. ${cure}`;
  const place = through ?? persona.deny[0] ?? persona.ask[0] ?? { file: persona.path, line: 1 };
  yield warning("advisory-limit", message, place);
}
