import type { Diagnostic } from "../../diagnostics.js";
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

/** Limits that code run from the shell, with no one's approval, can pass. */
export function* unenforcedLimits({ persona, options }: LintContext): Iterable<Diagnostic> {
  const limits = advisoryLimits(persona, options);
  const [first] = limits;
  if (!first?.certain || first.needsApproval) return;
  const { through } = first;
  const cause = through ? `"${through.text}"` : "The unrestricted shell";
  const sandbox = limits.some(({ kind }) => kind !== "command")
    ? ", or use persona run, whose sandbox holds file and network limits; a hook or an exported subagent has none"
    : "";
  const message = `${cause} can run code that no rule sees into, which makes these limits advisory: ${summarize(limits.map(({ limit }) => limit))}. Allow only commands that run no scripts${sandbox}.`;
  const place = through ?? persona.deny[0] ?? persona.ask[0] ?? { file: persona.path, line: 1 };
  yield warning("advisory-limit", message, place);
}
