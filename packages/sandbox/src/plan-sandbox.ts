import {
  type Compiled,
  type Diagnostic,
  hasLimits,
  type Launch,
  type Limit,
  type LimitReport,
  listLimits,
  type Persona,
  PersonaError,
  type ReportOptions,
  reportLimits,
} from "@personakit/core";
import {
  escapesSandbox,
  findProgram,
  limitsPastText,
  needsSandbox,
  realPath,
} from "@personakit/core/internal";
import type { CommandsOptions } from "./commands.js";
import { statOf } from "./files/paths.js";
import { chosenStandIns } from "./files/stand-ins.js";
import { findPrograms } from "./linux/availability.js";
import { LinuxIsolation } from "./linux/linux-isolation.js";
import { whyNoSeatbelt } from "./macos/availability.js";
import { howSeatbeltHolds } from "./macos/limits.js";
import { MacosIsolation } from "./macos/macos-isolation.js";
import { noIsolation } from "./no-isolation.js";
import { type OpenOptions, openSandbox, type Sandbox } from "./open-sandbox.js";
import { withoutLimits } from "./without-limits.js";

/** Options of `planSandbox`. */
export interface SandboxOptions extends Pick<ReportOptions, "hold" | "turns"> {
  /** Runs on the text check alone, as `--no-sandbox` does. Secrets are still withheld. */
  readonly noSandbox?: boolean | undefined;
  /** The host runs code that the persona may change, such as a project's hooks, whatever its own commands are. */
  readonly runsCode?: boolean | undefined;
}

/** How a persona's commands will be held. An adapter's `compile` can return it as it is. */
export interface SandboxPlan extends Compiled {
  /** Commands run in the OS sandbox, since the persona has a limit and may run code that no rule sees. */
  readonly isolated: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /**
   * Opens the sandbox for one run.
   *
   * @throws PersonaError when a limit is lost.
   */
  open(options?: OpenOptions): Sandbox;
}

type Held = Omit<LimitReport, "limit">;

const OPT_OUT = "or pass --no-sandbox to check only the text of commands.";

/**
 * Works out how a launch's commands can be held on this machine. It changes nothing.
 *
 * @throws PersonaError when a stand-in is not a file that the persona may read.
 */
export function planSandbox(launch: Launch, options: SandboxOptions = {}): SandboxPlan {
  const { policy, env } = launch;
  const { persona, root } = policy;
  const isForHost = !!options.runsCode && hasLimits(persona) && !needsSandbox(policy);
  const isNeeded = isForHost || needsSandbox(policy);
  const isolated = isNeeded && !options.noSandbox;
  const start = isolated ? findSystem(launch) : async () => noIsolation();
  if (isolated) chosenStandIns(policy);
  const obstacle: Held | undefined =
    typeof start === "string"
      ? {
          status: "lost",
          reason: `${isForHost ? "The project's own code" : "Its shell"} needs the OS sandbox, but ${start}, ${OPT_OUT}`,
        }
      : undefined;
  // A program could undo any limit, by rewriting the persona or the host's settings.
  const losesAll = obstacle && limitsPastText(policy).length === 0;
  const limits = reportLimits(policy, {
    pastText: (limit) => obstacle ?? (isolated ? howHeld(limit, persona) : BY_TEXT),
    turns: options.turns,
    hold(limit) {
      if (losesAll) return obstacle;
      const { rule } = limit;
      const limitsReads = isolated && isForHost && rule?.tool === "Read" && !readsAnyFile(policy);
      return limitsReads ? howHeld(limit, persona) : options.hold?.(limit);
    },
  });
  const message = `With --no-sandbox, a program that ${persona.name} starts is not held to its limits, and can read your credentials.`;
  const warning: Diagnostic = {
    severity: "warning",
    code: "no-sandbox",
    message,
    file: persona.path,
  };
  return {
    isolated,
    mountsBorrowed: isolated && process.platform === "linux",
    limits,
    diagnostics: isNeeded && !isolated ? [warning] : isolated ? ownerWarnings(root) : [],
    open(given = {}) {
      // Counting turns is the host's job, and a single command has none.
      const turns = listLimits(persona).find(({ kind }) => kind === "turns")?.name;
      const lost = limits.find(({ limit, status }) => status === "lost" && limit !== turns);
      if (lost || typeof start === "string")
        throw PersonaError.of("lost-limit", `${persona.name} would lose a limit. ${lost?.reason}`, {
          file: persona.path,
        });
      const bash = findProgram("bash", { root, env }) ?? "/bin/bash";
      return hasLimits(persona)
        ? openSandbox(launch, { bash, isolated, startIsolation: start }, given)
        : withoutLimits(launch, bash);
    },
  };
}

function readsAnyFile(policy: Launch["policy"]): boolean {
  return policy.check({ tool: "Read", input: { file_path: "any-file" } }).verdict !== "deny";
}

/** Inside the sandbox, root has no rights over another user's files. */
function ownerWarnings(root: string): Diagnostic[] {
  const owner = statOf(realPath(root))?.uid;
  if (process.platform !== "linux" || process.getuid?.() !== 0 || !owner) return [];
  const message = `The project belongs to user ${owner}, so in the sandbox root's programs cannot write it. Run as that user, or give the project to root with chown -R.`;
  return [{ severity: "warning", code: "project-owner", message, file: root }];
}

const BY_TEXT: Held = {
  status: "enforced",
  reason: "By the text of commands alone, as --no-sandbox asks.",
};

/** This system's isolation, or else why there is none, with the cure. */
function findSystem({ policy, env }: Launch): CommandsOptions["startIsolation"] | string {
  if (process.platform === "darwin")
    return whyNoSeatbelt() ?? ((context) => MacosIsolation.start(context));
  if (process.platform !== "linux")
    return `${process.platform} has none. Use Linux, WSL 2 or macOS`;
  const programs = findPrograms(policy.root, env);
  return typeof programs === "string"
    ? programs
    : (context) => LinuxIsolation.start(context, programs);
}

function howHeld(limit: Limit, persona: Persona): Held {
  if (escapesSandbox(limit)) {
    const reason = `The sandbox can hide named paths, but not all others, since programs must read to run. Allow Read and deny what is secret, as in Read(secrets/**), ${OPT_OUT}`;
    return { status: "lost", reason };
  }
  const onMacos = process.platform === "darwin" && howSeatbeltHolds(limit, persona);
  if (onMacos) return onMacos;
  return limit.effect === "ask"
    ? { status: "narrowed", reason: "The sandbox cannot ask, so it refuses this to programs." }
    : { status: "enforced", reason: "By the text of commands, and by the OS sandbox." };
}
