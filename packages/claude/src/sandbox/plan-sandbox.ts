import { existsSync, statSync } from "node:fs";
import {
  type Diagnostic,
  type Launch,
  type Limit,
  type LimitReport,
  type Persona,
  withAllowedDomains,
} from "@personakit/core";
import { limitsPastText } from "@personakit/core/internal";
import { whyUnavailable } from "./availability.js";
import { type FilesystemPlan, MAX_PATHS, planFilesystem } from "./filesystem.js";
import { ignorePlaceholders } from "./git-view.js";
import { isExpressible, isShadowed, type NetworkSettings, networkSettings } from "./network.js";
import { readOpenings } from "./user-settings.js";

/** The user's say in the sandbox, for one run. */
export interface SandboxOptions {
  /** Hosts to open, as `--allow-domain` gives them. The policy needs `withAllowedDomains` too. */
  readonly allowDomains?: readonly string[] | undefined;
  /** Runs on the text check alone, as `--no-sandbox` does. */
  readonly noSandbox?: boolean | undefined;
}

/** How Claude Code's sandbox holds the limits that the text of a command cannot. */
export interface SandboxPlan {
  /** The value of Claude Code's `sandbox` setting. Absent when no sandbox is used. */
  readonly settings?: object;
  /** Variables to add to Claude Code's environment, without which `git add -A` fails inside. */
  readonly env?: Readonly<Record<string, string>>;
  /** How it holds each limit that needs a sandbox. */
  readonly hold: (limit: Limit) => Held;
  readonly diagnostics: Diagnostic[];
  /** What to add to a refusal under `sandbox.allowed_domains`, ours or the sandbox's. */
  readonly networkHint?: string;
}

type Held = Omit<LimitReport, "limit">;

const NETWORK_HINT =
  "The user can open one host for one run by starting again with --allow-domain HOST.";
const OPT_OUT = "or pass --no-sandbox to check only the text of commands.";

/** Decides whether a launch needs Claude Code's sandbox, and with which settings. */
export function planSandbox(launch: Launch, options: SandboxOptions = {}): SandboxPlan {
  const persona = withAllowedDomains(launch.policy.persona, options.allowDomains);
  const open = limitsPastText(launch.policy);
  const plan = (hold: (limit: Limit) => Held, diagnostics: Diagnostic[] = []): SandboxPlan => ({
    hold,
    diagnostics,
    ...(persona.allowedDomains && { networkHint: NETWORK_HINT }),
  });
  const lose = (reason: string) => plan(() => ({ status: "lost", reason }));
  const warning = (code: string, message: string): Diagnostic => ({
    severity: "warning",
    code,
    message,
    file: persona.path,
  });

  if (open.length === 0 || options.noSandbox) {
    const reason = "By the text of commands alone, as --no-sandbox asks.";
    const message = `With --no-sandbox, a program that ${persona.name} starts is not held to its limits on files and hosts (${some(open.map(({ name }) => name))}).`;
    const warnings = open.length > 0 ? [warning("no-sandbox", message)] : [];
    return plan(() => ({ status: "enforced", reason }), warnings);
  }
  const obstacle = whyUnavailable(launch);
  if (obstacle) return lose(`Its shell needs the OS sandbox, but ${obstacle}, ${OPT_OUT}`);

  let files: FilesystemPlan;
  try {
    const confine = open.some(
      ({ effect, rule }) => effect === "allow" && rule && rule.tool !== "Read",
    );
    files = planFilesystem(launch, confine);
  } catch (error) {
    const cause = (error as Error).message;
    return lose(`The sandbox needs a list of its files, but ${cause}. Name folders, ${OPT_OUT}`);
  }
  const { denyRead, denyWrite } = files.settings;
  if (denyRead.length > MAX_PATHS) {
    return lose(
      `The sandbox can hide ${MAX_PATHS} paths, and its Read rules cover ${denyRead.length}. Narrow them, ${OPT_OUT}`,
    );
  }

  const limitsHosts = open.some(({ kind }) => kind === "network" || kind === "domain");
  const { hosts, gap } = readOpenings(launch.env, denyRead, limitsHosts);
  if (gap) return lose(`${gap}, ${OPT_OUT}`);
  const network = networkSettings(persona, hosts);

  const proxied = persona.allowedDomains
    ? ""
    : " They reach other hosts only through the sandbox's proxy, and this machine's servers not directly.";
  const diagnostics = [
    warning(
      "sandbox-narrows",
      `${persona.name}'s commands run in the OS sandbox. Outside the project they write only to $TMPDIR and caches, and they cannot read SSH or cloud credentials.${proxied}`,
    ),
  ];
  if (files.hiddenTracked.length > 0) {
    const message = `Git tracks files that ${persona.name} may not read (${some(files.hiddenTracked)}). In the sandbox, git add and git diff need named paths, and a program can still read those files from history.`;
    diagnostics.push(warning("hidden-tracked-files", message));
  }
  const masked = [
    ...denyWrite.filter((path) => !existsSync(path)),
    ...denyRead.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()),
  ];
  let env: SandboxPlan["env"];
  return {
    ...plan((limit) => howHeld(limit, persona, files, network), diagnostics),
    settings: {
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      autoAllowBashIfSandboxed: false,
      // Spelt out, since the user's own settings would otherwise decide them.
      enableWeakerNestedSandbox: false,
      allowNestedUserNamespaces: false,
      network,
      filesystem: files.settings,
    },
    // Made on first use, since it writes a file and planning must change nothing.
    get env() {
      env ??= ignorePlaceholders(launch, masked);
      return env;
    },
  };
}

function howHeld(
  { kind, effect, rule }: Limit,
  persona: Persona,
  files: FilesystemPlan,
  network: NetworkSettings,
): Held {
  const narrowed = (reason: string): Held => ({ status: "narrowed", reason });
  if (rule?.tool === "Read" && (effect === "allow" || !rule.scope)) {
    const reason = `The sandbox can hide named paths, but not all others, since programs must read to run. Allow Read and deny what is secret, as in Read(secrets/**), ${OPT_OUT}`;
    return { status: "lost", reason };
  }
  if (effect === "ask") return narrowed("The sandbox cannot ask, so it refuses this to commands.");
  const patterns = kind === "domain" ? [rule?.scope?.pattern ?? ""] : persona.allowedDomains;
  if ((kind === "domain" || kind === "network") && !patterns?.every(isExpressible))
    return narrowed("The sandbox knows a wildcard only as a leading `*.`, and refuses in doubt.");
  if (kind === "network" && isShadowed(network))
    return narrowed(
      "A deny, or closing a wildcard in the user's settings, shuts a listed host too.",
    );
  if (kind === "path" && rule?.tool !== "Read" && files.coarse)
    return narrowed("It covers too many files to list, so commands cannot write their folders.");
  return { status: "enforced", reason: "By the text of commands, and by the OS sandbox." };
}

function some(names: readonly string[]): string {
  const rest = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return names.slice(0, 3).join(", ") + rest;
}
