import { mkdirSync } from "node:fs";
import { delimiter, isAbsolute, resolve } from "node:path";
import { createPolicy, type Launch, type Persona, type Policy } from "@personakit/core";
import { isWithin, loginFolder, realPath, stateFolder } from "@personakit/core/internal";
import type { Block } from "./block.js";
import { Commands, type CommandsOptions } from "./commands.js";
import { passedVariables, withholdSecrets } from "./env/secret-variables.js";
import { FilePlan } from "./files/file-plan.js";
import { TempView } from "./files/temp-view.js";
import { type HostShell, openHostShell } from "./host-shell.js";
import type { Mount } from "./mount.js";
import { planNetwork } from "./network/network-plan.js";
import { type RunOptions, type RunResult, runCommand, wordsOf } from "./run-command.js";
import { RunFolder } from "./run-folder.js";
import { sandboxedPolicy } from "./sandboxed-policy.js";

/** Options of a plan's `open`. */
export interface OpenOptions {
  /** Hears of each block as it happens, also of one in the background. */
  readonly onBlock?: ((block: Block) => void) | undefined;
  /** Paths that the host's own part of a command reads, such as the host's program. */
  readonly hostPaths?: readonly string[];
  /** Given the arguments of the host's shell, the paths that this one call of it may write. */
  readonly writableFor?: (args: readonly string[]) => readonly string[];
  /** Given the same arguments, whether the host leaves this call's input open and never writes to it. */
  readonly takesNoInput?: (args: readonly string[]) => boolean;
  /** More variables for the commands of the host's shell. Those that look secret are withheld like any other. */
  readonly variables?: Readonly<Record<string, string>>;
  /** More limits, such as the host's own settings. Only their denies and domains count. */
  readonly narrowBy?: Persona | undefined;
}

/** One run's sandbox. Its servers and its `/tmp` last until it is closed. */
export interface Sandbox {
  /** Decide calls with this. It knows the run's own servers, and gives file tools the run's `/tmp`. */
  readonly policy: Policy;
  /** Runs a line of bash, or a program with its arguments. It is not checked against the persona first. */
  run(command: string | readonly string[], options?: RunOptions): Promise<RunResult>;
  /** For a host that starts its own commands: a program to use as its `bash`. */
  shell(): string;
  /** An empty folder for the host's own files, which commands can write at the same path. Absent if nothing is held. */
  readonly hostFolder?: string;
  /** Ends all that the run has started, and removes its files. */
  close(): Promise<void>;
}

/** How often a command is tried when paths keep going away before it starts. */
const MAX_STARTS = 4;

/** Opens a sandbox. Its processes start with the first command, or with its `shell`. */
export function openSandbox(
  launch: Launch,
  system: Pick<CommandsOptions, "bash" | "isolated" | "startIsolation">,
  options: OpenOptions,
): Sandbox {
  const { env } = launch;
  const { hostPaths = [], narrowBy } = options;
  const policy = narrowed(launch.policy, narrowBy);
  const folder = new RunFolder(env);
  const hostFolder = folder.subfolder("host");
  // Only what exists can be hidden, and the user's first login can come while a program runs.
  if (system.isolated) makePrivateFolder(loginFolder(env.HOME));
  const files = new FilePlan(policy, env, launch.cwd);
  const { persona } = policy;
  const passesAgent = persona.sandbox?.env?.pass?.includes("SSH_AUTH_SOCK") && env.SSH_AUTH_SOCK;
  const readable = [...hostPaths, ...(passesAgent ? [passesAgent] : [])].map(realPath);
  const writable = (paths: readonly string[] = []) =>
    paths.map((path): Mount => ({ path: realPath(path), kind: "writable" }));
  const places = [...files.rules.readablePlaces(), ...files.rules.writablePlaces()].map(
    ({ path }) => path,
  );
  // Only what exists can be mounted read-only, and this folder holds what the user trusts.
  const state = realPath(stateFolder(env));
  const open = [realPath(policy.root), ...files.rules.writablePlaces().map(({ path }) => path)];
  if (system.isolated && open.some((place) => isWithin(place, state))) makePrivateFolder(state);
  const programs = [
    process.execPath,
    system.bash,
    ...(env.PATH ?? "").split(delimiter).filter(isAbsolute),
  ];
  const needed = [
    policy.root,
    files.home,
    launch.cwd,
    folder.path,
    files.repository.commonDir ?? "/",
    ...(launch.borrowed?.readable ?? []),
  ];
  const temp = new TempView(folder.subfolder("tmp"), [
    ...needed,
    ...programs,
    ...places,
    ...readable,
  ]);
  const commands = new Commands({
    ...system,
    launch,
    policy,
    files,
    temp,
    folder,
    env,
    borrowed: launch.borrowed,
    network: planNetwork(launch.policy.persona, narrowBy && [narrowBy]),
    shared: [
      ...readable.map((path): Mount => ({ path, kind: "read-only" })),
      ...writable([hostFolder]),
    ],
    onBlock(block) {
      // With a stand-in the program went on, but it did not get the file.
      const decision = { ...block.decision, verdict: "deny" } as const;
      launch.policy.log?.add({ call: block.call, decision, by: "sandbox" });
      options.onBlock?.(block);
    },
  });
  let shell: HostShell | undefined;
  let closed: Promise<void> | undefined;

  async function close(): Promise<void> {
    try {
      await shell?.close();
      await commands.close();
    } finally {
      await folder.remove();
    }
  }

  const hasOwnTemp = system.isolated && process.platform === "linux";
  return {
    policy: sandboxedPolicy(
      launch.policy,
      { isolated: system.isolated, temp: hasOwnTemp ? temp : undefined },
      {
        onCommand(rule, line) {
          commands.approved = rule === undefined ? undefined : { rule, line };
        },
        onWrite: (path) => commands.expect(path),
      },
    ),
    async run(command, given = {}) {
      const argv = wordsOf(command, system.bash, given);
      const cwd = resolve(launch.cwd, given.cwd ?? ".");
      if (given.outside) {
        const kept = withholdSecrets(given.env ?? env, passedVariables(launch)).env;
        return runCommand({ argv, env: kept, finish: async () => [] }, cwd, given);
      }
      const hasTerminal = given.inherit === true;
      const wanted = { argv, cwd, env: given.env ?? env, mounts: [], hasTerminal };
      for (let start = 1; ; start++) {
        const prepared = await commands.prepare(wanted, given.unapproved);
        const result = await runCommand(prepared, system.isolated ? "/" : cwd, given);
        if (start === MAX_STARTS || !prepared.lostMountPoint?.(result.stderr)) return result;
      }
    },
    hostFolder,
    shell() {
      // The host takes a while to start, and so does the sandbox. A failure is told to the first command.
      if (!shell && system.isolated) setImmediate(() => closed ?? commands.start().catch(() => {}));
      shell ??= openHostShell(
        folder.subfolder("shell"),
        system.bash,
        (command) =>
          commands.prepare({
            ...command,
            env: { ...command.env, ...options.variables },
            mounts: writable(options.writableFor?.(command.argv.slice(1))),
          }),
        options.takesNoInput,
      );
      return shell.path;
    },
    close: () => (closed ??= close()),
  };
}

function narrowed(policy: Policy, by: Persona | undefined): Policy {
  if (!by?.deny.length) return policy;
  const { persona, root, protect, programs, tally } = policy;
  return createPolicy(
    { ...persona, deny: [...persona.deny, ...by.deny] },
    { root, protect, programs, tally },
  );
}

function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch {
    // Then no program can make it either.
  }
}
