import { quoteWord } from "../../quote-word.js";
import {
  isKnown,
  leastTrust,
  mayBeAnyWords,
  mayBeOption,
  Trust,
  unknown,
  type Word,
} from "../words.js";
import type { Options } from "./option-lists.js";
import {
  type Does,
  FOUND,
  type Program,
  type ProgramCall,
  type ProgramTable,
  type RunDetails,
} from "./program.js";
import { runsInput } from "./shells.js";

const ownWords = ({ args }: ProgramCall, command: readonly Word[]): readonly Word[] =>
  args.slice(0, args.length - command.length);

/** Runs the command at the end of a wrapper's arguments. An unknown word before it may move its start. */
function runsTail(
  call: ProgramCall,
  command: readonly Word[],
  does: Does,
  details: RunDetails = {},
  more: readonly Word[] = [],
): void {
  const before = ownWords(call, command);
  if (
    before.some(mayBeAnyWords) ||
    call.operands
      .slice(0, call.operands.length - command.length)
      .some((word) => !word.includes("=") && mayBeOption(word))
  ) {
    does.runsUnknown("a program that is known only at run time");
  } else if (
    isKnown(command[1] ?? FOUND) &&
    before.some((word) => !isKnown(word) && !word.includes("="))
  ) {
    // Were it empty, the option before it would take the program as its value.
    does.runs([...command.slice(1), ...more], { ...details, implied: true });
  }
  does.runs([...command, ...more], details);
}

/** A program that runs its operands, after `skip` of its own. */
export function wrapper(options: Options = {}, skip = 0): Program {
  return {
    options,
    optionsFirst: true,
    describe: (call, does) => runsTail(call, call.operands.slice(skip), does),
  };
}

/** A wrapper that changes nothing about what runs, so that an allow sees through it. */
function harmless(options: Options, skip = 0): Program {
  const glue = (call: ProgramCall): boolean =>
    call.operands.length > skip && ownWords(call, call.operands.slice(skip)).every(isKnown);
  return {
    ...wrapper(options, skip),
    glue,
    prints: (call) => (call.operands.length > skip ? "input" : undefined),
  };
}

function splitSettings(operands: readonly Word[]): {
  variables: readonly Word[];
  command: readonly Word[];
} {
  const start = operands[0] === "-" ? 1 : 0;
  const end = operands.findIndex((word, at) => at >= start && !word.includes("="));
  return {
    variables: operands.slice(start, end < 0 ? undefined : end),
    command: end < 0 ? [] : operands.slice(end),
  };
}

const env: Program = {
  options: {
    text: "-u --unset, -a --argv0, -P",
    chdir: "-C --chdir",
    code: "-S --split-string",
    flag: "-i --ignore-environment",
  },
  optionsFirst: true,
  glue: (call) =>
    call.options.length === 0 &&
    call.operands[0] !== "-" &&
    splitSettings(call.operands).command.length > 0,
  describe(call, does) {
    const { variables, command } = splitSettings(call.operands);
    const split = call.values("-S");
    if (split.length === 0) runsTail(call, command, does, { variables });
    // Its escapes are not the shell's.
    else if (split.some((text) => text.includes("\\")))
      does.runsUnknown("a string that env -S splits");
    else does.runsScript(["env", ...split, ...call.operands.map(quoteWord)].join(" "));
  },
};

const sudo: Program = {
  options: {
    text: `-u --user, -g --group, -h --host, -p --prompt, -C --close-from, -R --chroot,
      -r --role, -t --type, -T --command-timeout, -U --other-user`,
    chdir: "-D --chdir",
    flag: "-s --shell, -i --login, -e --edit",
  },
  optionsFirst: true,
  describe(call, does) {
    const { variables, command } = splitSettings(call.operands);
    if (call.has("-e")) for (const file of command) does.writes(file);
    else if (command.length === 0 && call.has("-s", "-i")) runsInput(does);
    else runsTail(call, command, does, { variables });
  },
};

const xargs: Program = {
  options: {
    text: `-d --delimiter, -E, -I, -J, -L, -n --max-args, -P --max-procs, -s --max-chars, -R,
      -S, --process-slot-var`,
    read: "-a --arg-file",
    attached: "-i --replace, -e --eof, -l --max-lines",
    flag: "-0 --null, -r --no-run-if-empty",
  },
  optionsFirst: true,
  describe(call, does) {
    const command = call.operands.length > 0 ? call.operands : ["echo"];
    const input = call.has("-a", "-d") ? undefined : does.input;
    const replaced = call.options.findLast(({ name }) => /^(?:-I|-J|--replace)$/.test(name));
    const mark = replaced && (replaced.value || "{}");
    const filled = (items: readonly Word[]): Word[] =>
      mark === undefined
        ? [...command, ...items]
        : command.map((word) => word.replaceAll(mark, () => items.join(" ")));
    // In place of the mark goes one line, which is never empty.
    const isCount =
      input?.trust === Trust.number &&
      mark !== undefined &&
      !call.has("-n", "-L", "-l", "-J", "-0");
    const trust = isCount ? Trust.number : leastTrust(input?.trust ?? Trust.wild, Trust.relative);
    const items =
      (input?.found || (input?.among && mark !== undefined)) && trust <= Trust.plain
        ? FOUND
        : unknown(trust, mark === undefined);
    if (mark !== undefined && !isKnown(mark))
      does.runsUnknown("a command in which xargs replaces unknown text");
    if (input?.echoed) does.runs(filled(input.echoed.trim().split(/\s+/)), { implied: true });
    // A later -n or -L turns the replacing off again, and the items go last.
    const appends = mark !== undefined && call.has("-n", "-L", "-l") ? [unknown(trust, true)] : [];
    const words = filled([items]);
    runsTail(call, words.slice(0, call.operands.length), does, { found: input?.found }, [
      ...words.slice(call.operands.length),
      ...appends,
    ]);
  },
};

/** Runs the value of `-c` in a shell, or else a shell on its input. */
const withShell = (options: Options): Program => ({
  options: [options, { script: "-c --command, --session-command" }],
  describe(call, does) {
    if (call.name === "runuser" && call.has("-u")) does.runs(call.operands);
    else if (!call.has("-c", "--session-command")) runsInput(does);
  },
});

/** Programs that run their arguments as a command. */
export const WRAPPERS: ProgramTable = {
  env,
  sudo,
  doas: wrapper({ text: "-u, -C" }),
  xargs,
  time: harmless({ text: "-f --format", write: "-o --output" }),
  timeout: harmless({ text: "-k --kill-after, -s --signal" }, 1),
  gtimeout: harmless({ text: "-k --kill-after, -s --signal" }, 1),
  nice: harmless({ text: "-n --adjustment" }),
  ionice: wrapper({ text: "-c --class, -n --classdata, -p --pid, -P --pgid, -u --uid" }),
  stdbuf: harmless({ text: "-i --input, -o --output, -e --error" }),
  ...Object.fromEntries(
    [
      "nohup",
      "setsid",
      "busybox",
      "toybox",
      "unbuffer",
      "chronic",
      "fakeroot",
      "noglob",
      "nocorrect",
      "valgrind",
      "proxychains",
      "torsocks",
      "pkexec",
      "dbus-run-session",
    ].map((name) => [name, wrapper()]),
  ),
  taskset: wrapper({}, 1),
  chrt: wrapper({ text: "-T --sched-runtime, -P --sched-period, -D --sched-deadline" }, 1),
  chroot: wrapper({ text: "--userspec, --groups" }, 1),
  setarch: wrapper({}, 1),
  prlimit: wrapper({ text: "-p --pid, -o --output" }),
  setpriv: wrapper({
    text: `--reuid, --regid, --ruid, --euid, --rgid, --egid, --groups, --inh-caps,
      --bounding-set`,
  }),
  unshare: wrapper({
    text: "-S --setuid, -G --setgid, -R --root, --propagation, --map-user, --map-group",
    chdir: "-w --wd",
  }),
  nsenter: wrapper({ text: "-t --target, -S --setuid, -G --setgid" }),
  strace: wrapper({
    text: `-e, -E --env, -p --attach, -P --trace-path, -s --string-limit, -u --user,
      -a --columns`,
    write: "-o --output",
  }),
  ltrace: wrapper({ text: "-e, -p, -s, -u, -l --library", write: "-o --output" }),
  "xvfb-run": wrapper({
    text: "-n --server-num, -s --server-args, -e --error-file, -f --auth-file, -w --wait",
  }),
  su: withShell({ text: "-s --shell, -g --group, -G --supp-group" }),
  runuser: withShell({ text: "-u --user, -s --shell, -g --group" }),
  script: {
    // On BSD and macOS, the command follows the file.
    options: { text: "-E --echo", script: "-c --command" },
    describe(call, does) {
      const [file, command] = call.operands;
      if (file !== undefined) does.writes(file);
      if (command !== undefined && !call.has("-c"))
        does.runs(call.args.slice(call.args.indexOf(command, call.args.indexOf(file ?? "") + 1)));
      else if (!call.has("-c")) runsInput(does);
    },
  },
  flock: {
    options: { text: "-w --wait --timeout, -E --conflict-exit-code" },
    optionsFirst: true,
    describe(call, does) {
      const [lock = "", next, script] = call.operands;
      if (next !== undefined) does.writes(lock);
      if (script !== undefined && (next === "-c" || next === "--command")) does.runsScript(script);
      else runsTail(call, call.operands.slice(1), does);
    },
  },
  watch: {
    options: { text: "-n --interval, -q --equexit", flag: "-x --exec" },
    optionsFirst: true,
    describe: (call, does) =>
      call.has("-x")
        ? runsTail(call, call.operands, does)
        : does.runsScript(call.operands.join(" ")),
  },
  parallel: {
    options: {
      text: `-j -P --jobs, -n --max-args, -N, -L, -I, -S --sshlogin, -a --arg-file,
      -d --delimiter, --timeout, --delay, --halt, --joblog`,
    },
    optionsFirst: true,
    describe({ operands }, does) {
      const end = operands.findIndex((word) => word.startsWith(":::"));
      const script = operands.slice(0, end < 0 ? undefined : end).join(" ");
      const filled = script.replace(/\{[\d./#%]*\}/g, '"$1"');
      does.runsScript(filled === script ? `${script} "$@"` : filled);
    },
  },
  hyperfine: {
    options: {
      text: `-w --warmup, -r --runs, -m --min-runs, -M --max-runs, -n --command-name, -S --shell`,
      script: "-p --prepare, -s --setup, -c --cleanup",
    },
    operands: ["script"],
  },
  newgrp: { describe: (_, does) => runsInput(does) },
  at: { describe: (_, does) => runsInput(does) },
  batch: { describe: (_, does) => runsInput(does) },
};
