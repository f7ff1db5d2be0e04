import { locateUse } from "../../paths/match-use.js";
import { isLoopback } from "../../persona/rules/domain.js";
import type { Rule } from "../../persona/rules/rule.js";
import type {
  LineEffects,
  ShellCommand,
  ShellFile,
  ShellHost,
} from "../../shell/analysis/effects.js";
import type { FindProgram } from "../../shell/programs/program.js";
import type { HowItRuns } from "../../tools/types.js";
import { type CheckContext, granted } from "../checks/check.js";
import { PathRules } from "../checks/path-rules.js";
import { deny, type Restriction, restrict, stricter } from "../decision.js";
import { DOMAINS_KEY } from "../domain-limits.js";
import { noteNeeded } from "../needed-rules.js";
import type { ToolPlan } from "../tool-plan.js";
import type { Decision } from "../types.js";
import { CommandGrant } from "./command-grant.js";
import { isPush, namesRemoteBranch, pushesCurrentBranch } from "./default-branch.js";
import { LineRestrictions } from "./line-restrictions.js";
import { deniedCommandHint, describeCommand, quoted, uncovered, within } from "./refusals.js";
import { unknownRead } from "./unknown-read.js";

const UNKNOWN_HINT = "Write the commands out in the line, with every variable in quotes";

/** A decision, with the part of the line that caused it. */
export interface Judged {
  readonly decision: Decision;
  readonly command?: ShellCommand | undefined;
  /** The deny that `command` matches. */
  readonly rule?: Rule;
  readonly file?: ShellFile;
}

/** Gives the verdict on what a line would do. The strictest answer to any one effect wins. */
export class LineJudge {
  readonly #plan: ToolPlan;
  readonly #context: CheckContext;
  readonly #restrictions: { verdict: Restriction; rules: LineRestrictions; first: Rule }[];
  readonly #grants: CommandGrant[];
  readonly #restrictsReads: boolean;
  readonly #onRemoteBranch: Rule | undefined;
  #write: { plan: ToolPlan; rules: PathRules } | undefined;

  constructor(plan: ToolPlan, context: CheckContext, programs: FindProgram) {
    const { project } = context.files;
    this.#plan = plan;
    this.#context = context;
    this.#restrictions = (["deny", "ask"] as const)
      .filter((verdict) => plan[verdict].length > 0)
      .map((verdict) => ({
        verdict,
        rules: new LineRestrictions(plan[verdict], programs, project),
        first: plan[verdict][0] as Rule,
      }));
    this.#grants = plan.grants.map((grant) => new CommandGrant(grant, project));
    this.#restrictsReads = context.files.firstRule("read") !== undefined;
    this.#onRemoteBranch = [...plan.deny, ...plan.ask].find(namesRemoteBranch);
  }

  judge(line: string, effects: LineEffects, runs: HowItRuns | undefined): Judged {
    const { project } = this.#context.files;
    for (const { use } of effects.files)
      if (use.worktree)
        for (const top of locateUse(project, use).real) project.worktrees.expect(top);
    const restricted = this.#restrictCommands(effects, runs);
    if (restricted?.decision.verdict === "deny") return restricted;
    let decision = restricted?.decision;

    let allowed = this.#plan.decision;
    for (const grant of this.#grants) {
      const covered = grant.cover(line, effects);
      if (!("text" in covered))
        return { decision: uncovered(grant.grant, covered), command: covered.command };
      const [unknown] = effects.unknowns;
      if (unknown) {
        const reason = `${quoted(unknown.source)} runs ${unknown.what}, which no allow can match.`;
        return { decision: deny(grant.grant.key, reason, `${UNKNOWN_HINT}.`) };
      }
      allowed = granted(this.#plan, covered, "The line");
    }
    decision = stricter(decision, this.#judgePush(effects, runs));
    for (const host of effects.hosts) {
      decision = stricter(decision, within(host.source, this.#judgeHost(host, runs)));
    }
    if (decision?.verdict === "deny") return { decision };
    if (effects.unnamedHosts.length > 0)
      decision = stricter(decision, this.#judgeUnnamedHosts(effects, runs));
    for (const file of effects.files) {
      decision = stricter(decision, within(file.source, this.#judgeFile(file, effects, runs)));
      if (decision?.verdict === "deny") return { decision, file };
    }
    return { decision: decision ?? allowed };
  }

  #restrictCommands(effects: LineEffects, runs: HowItRuns | undefined): Judged | undefined {
    // The sandbox tries each push first, and holds it to the denies once the name is known.
    const toDeny =
      this.#onRemoteBranch && runs?.sandboxed
        ? { ...effects, commands: effects.commands.filter((each) => !pushesCurrentBranch(each)) }
        : effects;
    for (const { verdict, rules, first } of this.#restrictions) {
      const found = rules.find(verdict === "deny" ? toDeny : effects, true);
      if (found && "command" in found) {
        const { rule, command } = found;
        const hint = deniedCommandHint(command, rule, effects);
        return { decision: restrict(verdict, rule, describeCommand(command), hint), command, rule };
      }
      if (found) {
        const hint = "Run the commands one at a time, without the part that the rule names.";
        return { decision: restrict(verdict, found.rule, quoted(found.text), hint) };
      }
      const [unknown] = effects.unknowns;
      if (unknown) {
        const subject = `${quoted(unknown.source)} runs ${unknown.what}. That could be any command, so it`;
        const script = this.#grants.length === 0 ? ", or run a script file by its name" : "";
        return { decision: restrict(verdict, first, subject, `${UNKNOWN_HINT}${script}.`) };
      }
    }
    return undefined;
  }

  /** The sandbox asks the remote where a push lands. Without it, only a person can tell. */
  #judgePush({ commands }: LineEffects, runs: HowItRuns | undefined): Decision | undefined {
    const rule = this.#onRemoteBranch;
    const push = rule && commands.find(isPush);
    if (!push || runs?.sandboxed) return undefined;
    return {
      verdict: "ask",
      rule: rule.text,
      reason: `${quoted(push.source)} could push to any branch, and only the sandbox can check it against ${rule.text}.`,
      hint: "Ask the user to approve the push, or to start the persona with persona run.",
    };
  }

  #judgeHost({ host, url }: ShellHost, runs: HowItRuns | undefined): Decision | undefined {
    const { domains } = this.#context;
    if (domains.limit === undefined) return undefined;
    // In the sandbox, loopback holds only the run's own servers, and the proxy sees the real host.
    if ((host === undefined || isLoopback(host)) && runs?.sandboxed) return undefined;
    if (host !== undefined) return domains.check(host, url);
    return deny(
      domains.limit,
      `The host cannot be told from the line, so it cannot be checked against ${domains.limit}.`,
      "Write the whole URL out.",
    );
  }

  /** The sandbox holds these hosts by itself, and knows them better. */
  #judgeUnnamedHosts(
    { unnamedHosts }: LineEffects,
    runs: HowItRuns | undefined,
  ): Decision | undefined {
    const { domains } = this.#context;
    if (domains.limit === undefined || runs?.sandboxed) return undefined;
    let decision: Decision | undefined;
    for (const { source, host, url } of unnamedHosts.flatMap((find) => find())) {
      if (host !== undefined)
        decision = stricter(decision, within(source, domains.check(host, url)));
      // A deny on some hosts is no reason to refuse every client.
      else if (domains.limit === DOMAINS_KEY) {
        const reason = `${quoted(source)} reaches a host that cannot be checked against ${DOMAINS_KEY}.`;
        return deny(DOMAINS_KEY, reason, "Work with local files, or ask the user to run it.");
      }
    }
    return decision;
  }

  #judgeFile(
    { source, use, certainty, destroys, via, mayBeAny }: ShellFile,
    effects: LineEffects,
    runs: HowItRuns | undefined,
  ): Decision | undefined {
    const { files } = this.#context;
    const { project } = files;
    if (destroys === "only") return files.checkLoss(use, locateUse(project, use));
    const blanket = certainty === "mention" ? undefined : files.checkBlanket(use);
    const isFree = use.access === "list" || (use.access === "read" && !files.stores);
    if (blanket || (isFree && !this.#restrictsReads)) return blanket;

    const target = locateUse(project, use);
    const isFile = (): boolean =>
      target.real.every((key) => project.fs.stat(project.absolute(key))?.kind === "file");
    let restriction = files.check(use, target, runs);
    if (destroys && this.#restrictsReads && restriction?.verdict !== "deny")
      restriction = files.checkLoss(use, target) ?? restriction;
    if (certainty === "mention") return restriction && isFile() ? restriction : undefined;
    const staysAbsent = (): boolean =>
      certainty === "known" &&
      !effects.writesFiles &&
      target.real.every((key) => !project.fs.stat(project.absolute(key)));
    // A file's own name and size give nothing away, and nor does its absence.
    if (use.access === "list")
      return restriction && !isFile() && !staysAbsent() ? restriction : undefined;
    const [scoped] = this.#plan.grants;
    if (scoped && mayBeAny && use.access === "read" && certainty === "unknown" && !restriction)
      return runs?.sandboxed ? undefined : unknownRead(source, effects, files);
    if (
      !scoped ||
      use.access !== "write" ||
      certainty === "guess" ||
      restriction?.verdict === "deny"
    )
      return restriction;

    if (certainty === "unknown") {
      return deny(
        scoped.key,
        "It writes to a path that is known only at run time.",
        "Write the path out, and use cd only with a folder that is written out too.",
      );
    }
    if (via === undefined) return restriction;
    this.#write ??= this.#compileWrite();
    const needs = `${via} writes ${use.path}, which needs a Write allow`;
    if (this.#write.plan.decision.verdict === "deny") {
      return deny(
        this.#write.plan.decision.rule,
        `${needs}, and the persona has none.`,
        "Let the command print its result instead. /dev/null is free.",
      );
    }
    const grant = this.#write.rules.grant(use, target);
    if (grant.rule && this.#write.plan.grants.length === 0)
      noteNeeded({ text: grant.rule, tool: "Write" });
    return grant.verdict === "allow"
      ? restriction
      : stricter({ ...grant, reason: `${needs}. ${grant.reason}` }, restriction);
  }

  #compileWrite(): { plan: ToolPlan; rules: PathRules } {
    const plan = this.#context.planTool("Write");
    return { plan, rules: new PathRules(plan, this.#context.files) };
  }
}
